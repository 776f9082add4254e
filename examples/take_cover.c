/* One NPC takes cover in the sample yard, through the C interface. Give it the baked file. */
#include <coverbake/coverbake.h>
#include <stdio.h>

int main(int count, char** words) {
  char error[256];
  coverbake_world* world = coverbake_load_file(count > 1 ? words[1] : "yard.cover", NULL, error, sizeof error);
  if (world == NULL) {
    fprintf(stderr, "%s\n", error);
    return 1;
  }
  coverbake_workspace* workspace = coverbake_new_workspace();

  /* The situation says who asks and what is around them. Cover, routes and sight all take it. */
  const coverbake_threat threat = {.eye = {6, 1.6F, -13.5F}, .weight = 1};
  coverbake_situation me;
  coverbake_default_situation(&me, sizeof me);
  me.from = (coverbake_vec3){6, 0, 1};
  me.threats = &threat;
  me.threat_count = 1;

  coverbake_wants wants;
  coverbake_default_wants(&wants, sizeof wants, COVERBAKE_TAKE_COVER);
  wants.need_shot = 1;

  const coverbake_answer* answer = coverbake_choose_cover(world, &me, &wants, workspace);
  uint32_t reached = 0;
  if (answer->pick_count > 0) {
    const coverbake_choice* best = &answer->picks[0]->choice;
    const coverbake_route* route = coverbake_find_route(world, &me, best->position, workspace);
    reached = route->reached;
    printf("cover behind %s: %s in %.1f m\n", best->object, route->path.status, route->path.length);
    printf("face %.2f, %.2f and fire from %.2f, %.2f, %.2f\n", best->facing.x, best->facing.z, best->muzzle.x,
           best->muzzle.y, best->muzzle.z);
  } else {
    printf("no cover: %s\n", answer->status);
  }

  coverbake_free_workspace(workspace);
  coverbake_free_world(world);
  return reached ? 0 : 1;
}
