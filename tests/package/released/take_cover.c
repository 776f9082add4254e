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

  const coverbake_vec3 eye = {6, 1.6F, -13.5F};
  const coverbake_cover_query query = {.from = {6, 0, 1}, .threats = &eye, .threat_count = 1};
  coverbake_choice best;
  const char* status = NULL;
  int reached = 0;
  if (coverbake_find_cover(world, &query, workspace, &best, 1, &status) == 1) {
    const coverbake_path_query way = {.from = query.from, .to = best.position};
    coverbake_path path;
    reached = coverbake_find_path(world, &way, workspace, &path);
    printf("cover behind %s: %s in %.1f m\n", best.object, path.status, path.length);
  } else {
    printf("no cover: %s\n", status);
  }

  coverbake_free_workspace(workspace);
  coverbake_free_world(world);
  return reached ? 0 : 1;
}
