/* A game that opens a stream, and loads its tiles only later: streaming_game BAKED SIGNAL SAVED
 * It opens BAKED and SAVED, prints "open", and waits until the file SIGNAL exists. It then streams the world, and saves
 * it. */
#include <coverbake/coverbake.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

enum { kPollMilliseconds = 10 };

static int fail(const char* why) {
  fprintf(stderr, "%s\n", why);
  return 1;
}

int main(int count, char** words) {
  if (count != 4) return fail("usage: streaming_game BAKED SIGNAL SAVED");
  char error[256];
  coverbake_stream* stream = coverbake_new_stream();
  if (coverbake_stream_open_file(stream, words[1], error, sizeof error) < 0) return fail(error);
  FILE* saved = fopen(words[3], "wb");
  if (saved == NULL) return fail("cannot save");
  puts("open");
  fflush(stdout);
  while (GetFileAttributesA(words[2]) == INVALID_FILE_ATTRIBUTES) Sleep(kPollMilliseconds);

  const coverbake_bounds everywhere = {{-1000, -1000, -1000}, {1000, 1000, 1000}};
  if (coverbake_stream_update(stream, &everywhere, 1, 0, error, sizeof error) != 0) return fail(error);
  coverbake_world* world = coverbake_stream_world(stream);
  const size_t size = coverbake_save_world(world, NULL, 0);
  void* bytes = malloc(size);
  coverbake_save_world(world, bytes, size);
  if (fwrite(bytes, 1, size, saved) != size || fclose(saved) != 0) return fail("cannot save");
  free(bytes);
  coverbake_free_world(world);
  coverbake_free_stream(stream);
  return 0;
}
