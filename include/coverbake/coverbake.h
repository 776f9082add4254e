/* The runtime for C, and for C#, Rust and engine plug-ins. Metres, right-handed, Y up.
 *
 * It follows the C++ headers, which say more about each thing. A world and a battle may be shared between threads;
 * a workspace may not. Any handle may be null: the call then fails, or does nothing. */
#ifndef COVERBAKE_H
#define COVERBAKE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coverbake_world coverbake_world;
typedef struct coverbake_workspace coverbake_workspace;
/* The claims and the damage in one world. */
typedef struct coverbake_battle coverbake_battle;

typedef struct coverbake_vec3 {
  float x, y, z;
} coverbake_vec3;

typedef struct coverbake_bounds {
  coverbake_vec3 min, max;
} coverbake_bounds;

typedef struct coverbake_box {
  coverbake_vec3 center, size;
  float yaw; /* Degrees. */
} coverbake_box;

typedef struct coverbake_capsule {
  coverbake_vec3 a, b;
  float radius;
} coverbake_capsule;

typedef struct coverbake_obstacles {
  const coverbake_box* boxes;
  size_t box_count;
  const coverbake_capsule* capsules;
  size_t capsule_count;
} coverbake_obstacles;

enum { COVERBAKE_TAKE_COVER, COVERBAKE_DEFEND, COVERBAKE_ADVANCE, COVERBAKE_FLANK, COVERBAKE_RETREAT };

/* Start from all zeros, which gives the defaults. */
typedef struct coverbake_cover_query {
  coverbake_vec3 from;           /* The NPC's feet. */
  const coverbake_vec3* threats; /* Their eyes. */
  size_t threat_count;
  uint32_t tactic;
  uint32_t body;
  float radius;                 /* 0 for 20 m. */
  const coverbake_vec3* center; /* Of the search. Null for `from`. */
  uint32_t need_shot;
  float min_protection;
  uint64_t npc; /* The game's own number for it, not 0. Needed with a battle. */
  coverbake_battle* battle;
  coverbake_obstacles obstacles;
  /* If set, it confirms the best points: gives non-zero if something that hides is between the two places. */
  int (*blocked)(void* user, const coverbake_vec3* from, const coverbake_vec3* to);
  void* user;
} coverbake_cover_query;

typedef struct coverbake_choice {
  uint64_t id;
  coverbake_vec3 position, facing;
  coverbake_vec3 muzzle; /* Where to fire from, if `action` is not 0. */
  uint32_t action;       /* The bit of `actions` that takes the shot. */
  uint32_t actions;      /* The bits of point.hpp, as are `tags`. */
  uint32_t target;       /* The threat that the shot is at. */
  uint64_t tags;
  uint32_t high; /* 1 if it hides a standing body. */
  uint32_t body;
  float score, path_length, protection, health;
  const char* object; /* UTF-8. Lasts as long as the world. */
} coverbake_choice;

typedef struct coverbake_path_query {
  coverbake_vec3 from, to;
  uint32_t body;
  uint32_t dig;
  coverbake_obstacles obstacles;
} coverbake_path_query;

enum { COVERBAKE_DOOR, COVERBAKE_DIG, COVERBAKE_LINK };

typedef struct coverbake_crossing {
  uint32_t kind;
  uint32_t corner; /* The index of `enter` among the corners. */
  coverbake_vec3 enter, exit;
  const char* object;
} coverbake_crossing;

/* Points into the workspace, and lasts until its next path. */
typedef struct coverbake_path {
  const char* status; /* "reached", or why not. */
  float length;
  const coverbake_vec3* corners;
  size_t corner_count;
  const coverbake_crossing* crossings;
  size_t crossing_count;
} coverbake_path;

/* `file` is UTF-8. A null `region` loads it all. On failure these give null, and write why to `error` if it is set. */
coverbake_world* coverbake_load_file(const char* file, const coverbake_bounds* region, char* error, size_t error_size);
coverbake_world* coverbake_load_memory(const void* bytes, size_t size, const coverbake_bounds* region, char* error,
                                       size_t error_size);
void coverbake_free_world(coverbake_world* world);

/* The index of a body, or -1. */
int coverbake_find_body(const coverbake_world* world, const char* name);

coverbake_workspace* coverbake_new_workspace(void);
void coverbake_free_workspace(coverbake_workspace* workspace);

/* Writes up to `capacity` choices, best first, and gives how many. If `status` is set, it gets "found" or why not. */
size_t coverbake_find_cover(const coverbake_world* world, const coverbake_cover_query* query,
                            coverbake_workspace* workspace, coverbake_choice* choices, size_t capacity,
                            const char** status);

/* Gives 1 if the goal is reached, and otherwise 0. */
int coverbake_find_path(const coverbake_world* world, const coverbake_path_query* query, coverbake_workspace* workspace,
                        coverbake_path* path);

/* It keeps what it needs of the world, which may be freed first. */
coverbake_battle* coverbake_new_battle(const coverbake_world* world);
void coverbake_free_battle(coverbake_battle* battle);

/* Gives 1 if the NPC now holds the point, or 0 if another got there first. */
int coverbake_claim(coverbake_battle* battle, uint64_t npc, const coverbake_choice* choice);
void coverbake_release(coverbake_battle* battle, uint64_t npc);

/* Gives the health that is left. If that destroys the object, the claims behind it are released, and `lost` is
 * called for each of their NPCs, if it is set. */
float coverbake_damage(coverbake_battle* battle, const char* object, float amount,
                       void (*lost)(void* user, uint64_t npc), void* user);

/* Gives the size of the saved damage, and writes it if `capacity` is enough. */
size_t coverbake_save_damage(coverbake_battle* battle, void* bytes, size_t capacity);
/* Gives 0, and changes nothing, if the bytes are not a saved state. */
int coverbake_load_damage(coverbake_battle* battle, const void* bytes, size_t size);

/* ---- Version 2 of the interface. It reaches all of the runtime, and it can grow. ----
 *
 * A struct that the game fills in starts with its own size, and comes from a `coverbake_default_` function. A struct
 * that the library gives belongs to the workspace, and lasts until the workspace's next call of the same kind. Later
 * versions add members only at the end of either, so a built game works with a newer library. */

#define COVERBAKE_VERSION 2

/* The version of the library that was loaded. A game needs one that is at least its own COVERBAKE_VERSION. */
uint32_t coverbake_version(void);

/* Null functions restore the defaults. See hooks.hpp. */
void coverbake_set_allocator(void* (*allocate)(size_t size, void* user),
                             void (*release)(void* memory, size_t size, void* user), void* user);
void coverbake_set_assert_handler(void (*handler)(const char* condition, const char* file, int line));

/* While this is set, the workspace's calls meet their limits at once. Any thread may call it. */
void coverbake_set_cancelled(coverbake_workspace* workspace, int cancelled);

/* ---- Worlds ---- */

typedef struct coverbake_link {
  coverbake_vec3 from, to;
  float cost;
  uint32_t one_way;
} coverbake_link;

int coverbake_is_whole(const coverbake_world* world);
/* Gives the size of the world as a file, and writes it if `capacity` is enough. */
size_t coverbake_save_world(const coverbake_world* world, void* bytes, size_t capacity);
/* Gives the number of links, and writes as many as fit. */
size_t coverbake_get_links(const coverbake_world* world, coverbake_link* links, size_t capacity);
/* The bit of a built-in or custom tag, or 0. */
uint64_t coverbake_find_tag(const coverbake_world* world, const char* name);

typedef struct coverbake_stream coverbake_stream;

coverbake_stream* coverbake_new_stream(void);
void coverbake_free_stream(coverbake_stream* stream);

/* These add a sub-level, and give its number. On failure they give -1, and write why to `error` if it is set.
 * `read` fills all of `into` from `offset` on, or gives 0. It and `user` must last until the sub-level is closed. */
int64_t coverbake_stream_open_file(coverbake_stream* stream, const char* file, char* error, size_t error_size);
int64_t coverbake_stream_open(coverbake_stream* stream, uint64_t size,
                              int (*read)(void* user, uint64_t offset, void* into, size_t count), void* user,
                              char* error, size_t error_size);
void coverbake_stream_close(coverbake_stream* stream, int64_t sub_level);

/* Loads the tiles that the regions touch, and drops the others. Gives how many are still to load because `max_steps`
 * was met, or -1 on failure. A limit of 0 is none. */
int64_t coverbake_stream_update(coverbake_stream* stream, const coverbake_bounds* regions, size_t region_count,
                                uint32_t max_steps, char* error, size_t error_size);
/* The latest state, which the game frees as it does any world. */
coverbake_world* coverbake_stream_world(const coverbake_stream* stream);

/* ---- Battles ---- */

/* Moves the battle to another state of the same level, such as a stream's latest. Claims and damage are kept. */
void coverbake_set_battle_world(coverbake_battle* battle, const coverbake_world* world);
/* Releases the claims whose points are gone, disabled or under one of the boxes, and calls `lost` for each NPC. */
void coverbake_release_void(coverbake_battle* battle, const coverbake_box* boxes, size_t box_count,
                            void (*lost)(void* user, uint64_t npc), void* user);
/* The id of the point that the NPC holds, or 0. */
uint64_t coverbake_held(const coverbake_battle* battle, uint64_t npc);
void coverbake_repair(coverbake_battle* battle, const char* object);

/* ---- Who asks, and what is around them ---- */

typedef struct coverbake_threat {
  coverbake_vec3 eye;
  float weight; /* Against the heaviest of the threats. Give 1 if all are alike. */
  float doubt;  /* Metres by which the eye may be off, to either side. */
} coverbake_threat;

typedef struct coverbake_danger {
  coverbake_vec3 center;
  float radius;
} coverbake_danger;

typedef struct coverbake_situation {
  uint32_t size;
  uint32_t body;
  uint64_t npc;
  coverbake_vec3 from; /* The feet. */
  uint32_t max_steps;  /* The limit on the call's work. 0 stands for the call's own default. */
  coverbake_battle* battle;
  const coverbake_threat* threats;
  size_t threat_count;
  coverbake_obstacles obstacles;
  const coverbake_danger* dangers;
  size_t danger_count;
  const char* const* locked_doors;
  size_t locked_door_count;
  const coverbake_link* locked_links;
  size_t locked_link_count;
  uint32_t boxes_hide, dig;
  float sight_cost; /* Metres of walking that each metre in a threat's sight adds. */
  /* If set, it overrules the baked file in choosing and checking cover: gives non-zero if the line is blocked. */
  int (*blocked)(void* user, const coverbake_vec3* from, const coverbake_vec3* to);
  void* user; /* For every callback of the situation, and of the wants that go with it. */
} coverbake_situation;

/* Pass `sizeof *situation` as `size`. */
void coverbake_default_situation(coverbake_situation* situation, size_t size);

/* ---- Cover ---- */

enum { COVERBAKE_LOW, COVERBAKE_HIGH, COVERBAKE_PRONE, COVERBAKE_ANY_TYPE };
enum { COVERBAKE_LEFT, COVERBAKE_RIGHT, COVERBAKE_OVER, COVERBAKE_NO_SIDE };

/* point.hpp says what the members mean. The texts last as long as the world. */
typedef struct coverbake_point {
  uint64_t id, line, tags;
  uint64_t neighbours[2];
  const char *object, *material, *surface;
  coverbake_vec3 position, facing;
  coverbake_vec3 muzzles[3]; /* By side. */
  uint32_t sides;            /* Bit n is set if side n has a muzzle. */
  uint32_t type, body, island, actions;
  float height, thickness, protection, health, drop, favour, shelter, width;
  float arc[2];
  float openness[4]; /* Left, right, standing and crouched. */
} coverbake_point;

/* Null if the world has no such point. */
const coverbake_point* coverbake_find_point(const coverbake_world* world, uint64_t id, coverbake_workspace* workspace);
/* The points within a straight distance, nearest first. Their number goes in `count`. */
const coverbake_point* const* coverbake_points_within(const coverbake_world* world, coverbake_vec3 place, float radius,
                                                      uint32_t body, coverbake_workspace* workspace, size_t* count);

typedef struct coverbake_term {
  const char* name;
  float score;
} coverbake_term;

enum { COVERBAKE_REFUGE_COVER, COVERBAKE_REFUGE_PARTIAL, COVERBAKE_REFUGE_OPEN, COVERBAKE_REFUGE_NONE };

/* The whole of a `Choice` in query.hpp. */
typedef struct coverbake_pick {
  coverbake_choice choice;      /* This is what `coverbake_claim` takes. */
  const coverbake_point* point; /* Null for a position in the open, and for a member of a squad who got nothing. */
  const coverbake_term* terms;
  size_t term_count;
  uint32_t refuge;
  uint32_t side; /* Of the muzzle that has the shot. */
  uint32_t confirmed;
  uint32_t compromised; /* Only `coverbake_check_cover` sets this. */
  float hidden, shot, exposed;
} coverbake_pick;

/* What to look for: the rest of a `CoverQuery`, its `Needs` and its `Weights`. */
typedef struct coverbake_wants {
  uint32_t size;
  uint32_t count; /* The most picks to give. */
  float radius;
  uint32_t shots_first, waits_for_shot, slide, fallback;
  uint32_t weighs_sight; /* Judges each point by the way that a path would take to it, at the situation's cost. */
  uint32_t max_confirmed;
  float move_margin;
  const coverbake_vec3* center; /* Null for the situation's `from`. */
  uint64_t held;                /* For a game that keeps no battle. */

  uint32_t need_hidden, need_reachable, need_shot, need_safe_route, need_side_fire;
  uint32_t type, actions;
  float max_path; /* Negative for twice the way to the far edge of the search. */
  const char* surface;
  uint64_t tags, without_tags;
  float min_protection, min_health, min_range, max_range, min_advance, max_advance, min_flank;

  float weight_shot, weight_certainty, weight_protection, weight_travel, weight_exposure, weight_crowding;
  float weight_advance, weight_flank, weight_off_center, weight_held, weight_favour, weight_bunching, weight_crossfire;
  float weight_rate;

  const coverbake_capsule* lines_of_fire;
  size_t line_of_fire_count;
  /* The game's own navmesh: gives the metres to a place, or a negative number if there is no way. */
  float (*path_length)(void* user, const coverbake_vec3* from, const coverbake_vec3* to);
  /* The game's own criterion: gives 0 to 1, or a negative number to reject the point. */
  float (*rate)(void* user, const coverbake_pick* pick);
} coverbake_wants;

/* The wants of a tactic, and those of "where would he be?" for an enemy who has walked at most `metres`. */
void coverbake_default_wants(coverbake_wants* wants, size_t size, uint32_t tactic);
void coverbake_default_search(coverbake_wants* wants, size_t size, float metres);

typedef struct coverbake_answer {
  const char* status; /* "found", or why not. */
  const coverbake_pick* const* picks;
  size_t pick_count;
  const uint32_t* rejected; /* Counts of points, by `Rejection`. */
  size_t rejected_count;
  uint32_t limited, steps;
} coverbake_answer;

/* These two never give null. A squad gets one pick for each member, and claims them in `battle`. */
const coverbake_answer* coverbake_choose_cover(const coverbake_world* world, const coverbake_situation* situation,
                                               const coverbake_wants* wants, coverbake_workspace* workspace);
const coverbake_answer* coverbake_assign_squad(const coverbake_world* world,
                                               const coverbake_situation* const* situations,
                                               const coverbake_wants* const* wants, size_t member_count,
                                               coverbake_battle* battle, uint32_t max_steps,
                                               coverbake_workspace* workspace);

enum { COVERBAKE_CROUCHED, COVERBAKE_STANDING, COVERBAKE_LYING };

/* "Is my cover compromised?" Gives null if there is no such point, or the situation is invalid. */
const coverbake_pick* coverbake_check_cover(const coverbake_world* world, const coverbake_situation* situation,
                                            uint64_t point, uint32_t stance, int slide, coverbake_workspace* workspace);

enum { COVERBAKE_END_OPEN, COVERBAKE_END_HEIGHT, COVERBAKE_END_INNER, COVERBAKE_END_LEDGE };

/* A place on a cover line, and that line. See slide.hpp and line.hpp. */
typedef struct coverbake_line_place {
  uint64_t line;
  uint64_t next[2];               /* The lines that go on from its left and right ends, or 0. */
  const coverbake_vec3* vertices; /* These two last as long as the world. */
  const float* heights;
  size_t vertex_count;
  coverbake_vec3 position, facing;
  float along, length, height;
  uint32_t end; /* The side at whose end the place is, or COVERBAKE_NO_SIDE. */
  uint32_t type, closed;
  uint32_t end_kinds[2];
} coverbake_line_place;

/* Finds the nearest place within `radius` on that line, or on any if `line` is 0, and moves `leftward` metres along it.
 * Gives null if there is none. */
const coverbake_line_place* coverbake_slide(const coverbake_world* world, coverbake_vec3 place, float radius,
                                            uint32_t body, uint64_t line, float leftward,
                                            coverbake_workspace* workspace);

/* ---- Sight, paths and ground ---- */

enum { COVERBAKE_CLEAR, COVERBAKE_BLOCKED, COVERBAKE_UNKNOWN, COVERBAKE_SEARCH_LIMIT, COVERBAKE_INVALID };

/* It reads the situation's boxes, damage and limit, if there is a situation. */
uint32_t coverbake_test_sight(const coverbake_world* world, const coverbake_situation* situation, coverbake_vec3 from,
                              coverbake_vec3 to);

typedef struct coverbake_route {
  coverbake_path path;
  float exposed;
  uint32_t reached, limited, steps;
} coverbake_route;

/* These two never give null. A route that is `limited` can be resumed. */
const coverbake_route* coverbake_find_route(const coverbake_world* world, const coverbake_situation* situation,
                                            coverbake_vec3 to, coverbake_workspace* workspace);
const coverbake_route* coverbake_resume_route(coverbake_workspace* workspace, uint32_t max_steps);

/* Gives 1 and writes `ground`, if there is any within `radius`. */
int coverbake_nearest_ground(const coverbake_world* world, coverbake_vec3 place, float radius, uint32_t body,
                             coverbake_workspace* workspace, coverbake_vec3* ground);
/* These two give a path's status, and write where the walk ends. See ground.hpp. */
const char* coverbake_walk_straight(const coverbake_world* world, const coverbake_situation* situation,
                                    coverbake_vec3 to, coverbake_workspace* workspace, coverbake_vec3* end);
const char* coverbake_random_reachable(const coverbake_world* world, const coverbake_situation* situation, float metres,
                                       uint64_t seed, coverbake_workspace* workspace, coverbake_vec3* end);

/* `layers` has the bits of `DrawLayer` in draw.hpp. 0 stands for all but the occluders. The colour is 0xRRGGBB. */
void coverbake_draw(const coverbake_world* world, coverbake_vec3 center, float radius, uint32_t body, uint32_t layers,
                    void (*line)(void* user, const coverbake_vec3* from, const coverbake_vec3* to, uint32_t layer,
                                 uint32_t color),
                    void* user);

/* ---- Digging: see digging.hpp ---- */

typedef struct coverbake_dig_loop coverbake_dig_loop;

typedef struct coverbake_dig_settings {
  uint32_t size;
  uint32_t body;
  float check_seconds, min_progress, reach, dig_seconds;
  /* Gives the name of the first diggable object between two places, or null. */
  const char* (*trace)(void* user, const coverbake_vec3* from, const coverbake_vec3* to);
  void (*dig)(void* user, const char* object);
  void* user;
} coverbake_dig_settings;

enum { COVERBAKE_MOVING, COVERBAKE_DIGGING, COVERBAKE_DUG, COVERBAKE_STUCK };

void coverbake_default_dig_settings(coverbake_dig_settings* settings, size_t size);
/* Gives null unless the body exists and both callbacks are set. */
coverbake_dig_loop* coverbake_new_dig_loop(const coverbake_world* world, const coverbake_dig_settings* settings);
void coverbake_free_dig_loop(coverbake_dig_loop* loop);
/* Gives the loop's state. If `object` is set, it gets the name of what is being dug, until the next update. */
uint32_t coverbake_update_dig_loop(coverbake_dig_loop* loop, float seconds, coverbake_vec3 position,
                                   coverbake_vec3 toward, const char** object);
void coverbake_reset_dig_loop(coverbake_dig_loop* loop);

#ifdef __cplusplus
}
#endif

#endif
