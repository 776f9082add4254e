/* The C example of the last release's manual, inside the least program that can run it on the sample yard. */
#include <coverbake/coverbake.h>

static int reached = 0;

static void follow(const coverbake_route* route) { reached = route->reached != 0; }

int main(int count, char** words) {
  coverbake_world* world = coverbake_load_file(words[count - 1], NULL, NULL, 0);
  coverbake_workspace* workspace = coverbake_new_workspace();
  const coverbake_vec3 feet = {6, 0, 1};
  const coverbake_threat threats[] = {{{6, 1.6F, -13.5F}, 1, 0}};
  const size_t threat_count = 1;

  coverbake_situation me;
  coverbake_default_situation(&me, sizeof me);
  me.from = feet;
  me.threats = threats;
  me.threat_count = threat_count;

  coverbake_wants wants;
  coverbake_default_wants(&wants, sizeof wants, COVERBAKE_FLANK);

  const coverbake_answer* answer = coverbake_choose_cover(world, &me, &wants, workspace);
  if (answer->pick_count > 0) follow(coverbake_find_route(world, &me, answer->picks[0]->choice.position, workspace));

  coverbake_free_workspace(workspace);
  coverbake_free_world(world);
  return reached ? 0 : 1;
}
