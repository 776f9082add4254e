/* The runtime for C, and for C#, Rust and engine plug-ins. Places are in metres, right-handed, with Y up.
 *
 * Threads. A world, a stream and a battle may be shared between threads. A workspace serves one thread at a time.
 * Bad input. A call fails, or does nothing, if a handle is null, or if an array is null while its count is not 0.
 * Texts. Every text is UTF-8, and ends in a zero byte.
 * Structs. One that the game fills in starts with its own size, and comes from a `coverbake_default_` function. One
 * that the library gives belongs to the workspace, and lasts until the workspace's next call of the same kind. Later
 * versions add members only at the end of either, so a built game works with a newer library. */
#ifndef COVERBAKE_H
#define COVERBAKE_H

#include <stddef.h>
#include <stdint.h>

/* Marks what the shared library exports. A game need not define anything, whichever library it links. */
#if defined(COVERBAKE_BUILDING_DLL)
#define COVERBAKE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define COVERBAKE_API __attribute__((visibility("default")))
#else
#define COVERBAKE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The library ---- */

/* The version of this interface. It rises whenever a function or a member is added. */
#define COVERBAKE_VERSION 3

/* Gives the version of the library that was loaded. A game needs one that is at least its own COVERBAKE_VERSION. */
COVERBAKE_API uint32_t coverbake_version(void);

/* Sets where the library gets its memory. `allocate` gives blocks that are aligned to 16, and never null. Null
 * functions restore the default. No other thread may be inside the library during this call. */
COVERBAKE_API void coverbake_set_allocator(void* (*allocate)(size_t size, void* user),
                                           void (*release)(void* memory, size_t size, void* user), void* user);

/* Sets what is called, before the program aborts, when a debug build finds a fault of its own. Null prints it. */
COVERBAKE_API void coverbake_set_assert_handler(void (*handler)(const char* condition, const char* file, int line));

/* ---- Shapes ---- */

typedef struct coverbake_vec3 {
  float x, y, z;
} coverbake_vec3;

/* A box along the axes. */
typedef struct coverbake_bounds {
  coverbake_vec3 min, max;
} coverbake_bounds;

/* A box that is turned about the vertical. */
typedef struct coverbake_box {
  coverbake_vec3 center, size;
  float yaw; /* Degrees, anticlockwise from above: 90 turns +X to -Z. */
} coverbake_box;

/* Everything within `radius` of the line from `a` to `b`. */
typedef struct coverbake_capsule {
  coverbake_vec3 a, b;
  float radius;
} coverbake_capsule;

/* ---- Worlds ---- */

/* A baked level. It never changes. */
typedef struct coverbake_world coverbake_world;

/* A way between two places that takes more than walking: a ladder, a lift, a drop, a mantle or a vault. */
typedef struct coverbake_link {
  coverbake_vec3 from, to;
  float cost; /* Metres of walking that using it is worth, on top of its length. */
  uint32_t one_way;
} coverbake_link;

/* These two load a `.cover` file: the tiles that `region` touches, or all of them if it is null. On failure they give
 * null, and write why to `error` if that is set. */
COVERBAKE_API coverbake_world* coverbake_load_file(const char* file, const coverbake_bounds* region, char* error,
                                                   size_t error_size);
COVERBAKE_API coverbake_world* coverbake_load_memory(const void* bytes, size_t size, const coverbake_bounds* region,
                                                     char* error, size_t error_size);
COVERBAKE_API void coverbake_free_world(coverbake_world* world);

/* Gives 0 if some of the level was left out, as by a region. */
COVERBAKE_API int coverbake_is_whole(const coverbake_world* world);

/* Gives the size of the world as a file, and writes it if `capacity` is enough. */
COVERBAKE_API size_t coverbake_save_world(const coverbake_world* world, void* bytes, size_t capacity);

/* Gives the index of the body that the bake's config names so, or -1. */
COVERBAKE_API int coverbake_find_body(const coverbake_world* world, const char* name);

/* Gives the bit of a built-in or custom tag, such as "window", or 0. */
COVERBAKE_API uint64_t coverbake_find_tag(const coverbake_world* world, const char* name);

/* Gives the number of links that were placed by hand, and writes as many as fit. */
COVERBAKE_API size_t coverbake_get_links(const coverbake_world* world, coverbake_link* links, size_t capacity);

typedef struct coverbake_link_detail {
  coverbake_link link;
  coverbake_vec3 half_width; /* It can be taken with both ends moved by up to this much, either way. */
  const char* kind;          /* "drop", "mantle", "vault", or the level's own word. It lasts as long as the world. */
} coverbake_link_detail;

/* Gives the number of links that a body can take, and writes as many as fit: those that were placed by hand, and then
 * those that the bake found in the tiles that are loaded. */
COVERBAKE_API size_t coverbake_describe_links(const coverbake_world* world, uint32_t body, coverbake_link_detail* links,
                                              size_t capacity);

/* ---- Streaming ---- */

/* Makes one world of the loaded tiles of any number of files, which are its sub-levels. */
typedef struct coverbake_stream coverbake_stream;

COVERBAKE_API coverbake_stream* coverbake_new_stream(void);
COVERBAKE_API void coverbake_free_stream(coverbake_stream* stream);

/* These two add a sub-level, and give its number. On failure they give -1, and write why to `error` if that is set.
 * `read` fills all of `into` from `offset` on, or gives 0. It and `user` must last until the sub-level is closed. */
COVERBAKE_API int64_t coverbake_stream_open_file(coverbake_stream* stream, const char* file, char* error,
                                                 size_t error_size);
COVERBAKE_API int64_t coverbake_stream_open(coverbake_stream* stream, uint64_t size,
                                            int (*read)(void* user, uint64_t offset, void* into, size_t count),
                                            void* user, char* error, size_t error_size);

/* Drops a sub-level and all its tiles. */
COVERBAKE_API void coverbake_stream_close(coverbake_stream* stream, int64_t sub_level);

/* Loads the tiles that the regions touch, and drops the others. Gives how many are still to load because `max_steps`
 * was met, or -1 on failure. A limit of 0 is none. */
COVERBAKE_API int64_t coverbake_stream_update(coverbake_stream* stream, const coverbake_bounds* regions,
                                              size_t region_count, uint32_t max_steps, char* error, size_t error_size);

/* Gives the latest state, which the game frees as it does any world. */
COVERBAKE_API coverbake_world* coverbake_stream_world(const coverbake_stream* stream);

/* ---- Workspaces ---- */

/* The memory that calls work in, and that their results point into. Once it is warm, they allocate nothing. */
typedef struct coverbake_workspace coverbake_workspace;

COVERBAKE_API coverbake_workspace* coverbake_new_workspace(void);
COVERBAKE_API void coverbake_free_workspace(coverbake_workspace* workspace);

/* While this is set, the workspace's calls meet their limits at once. Any thread may call it. */
COVERBAKE_API void coverbake_set_cancelled(coverbake_workspace* workspace, int cancelled);

/* ---- Situations: who asks, and what is around them ---- */

/* The claims and the damage in one world. Its functions are under "Battles". */
typedef struct coverbake_battle coverbake_battle;

typedef struct coverbake_threat {
  coverbake_vec3 eye;
  float weight; /* How much it matters, against the heaviest of the threats. Give 1 if all are alike. */
  float doubt;  /* Metres by which the eye may be off, to either side. */
} coverbake_threat;

/* Vehicles, crates and characters. They block paths and shots. One that the asker stands inside is ignored. */
typedef struct coverbake_obstacles {
  const coverbake_box* boxes;
  size_t box_count;
  const coverbake_capsule* capsules;
  size_t capsule_count;
} coverbake_obstacles;

/* A sphere to keep out of, such as a grenade's blast. */
typedef struct coverbake_danger {
  coverbake_vec3 center;
  float radius;
} coverbake_danger;

typedef struct coverbake_situation {
  uint32_t size;
  uint32_t body;                   /* From `coverbake_find_body`. The first is 0. */
  uint64_t npc;                    /* The game's own number for the asker. With a battle, it must not be 0. */
  coverbake_vec3 from;             /* The asker's feet. */
  uint32_t max_steps;              /* The limit on the call's work. 0 stands for the call's own default. */
  coverbake_battle* battle;        /* It may be null. */
  const coverbake_threat* threats; /* The main one comes first. */
  size_t threat_count;
  coverbake_obstacles obstacles;
  const coverbake_danger* dangers;
  size_t danger_count;
  const char* const* locked_doors; /* Their objects' names. */
  size_t locked_door_count;
  const coverbake_link* locked_links; /* From the world, or from a route. Only their ends are compared. */
  size_t locked_link_count;
  uint32_t boxes_hide; /* Turn this off if boxes stand for characters. Capsules never hide. */
  uint32_t dig;        /* A route may go through diggable ground. */
  float sight_cost;    /* Metres of walking that each metre in a threat's sight adds. */
  /* If set, it overrules the baked file in choosing and checking cover. It gives non-zero if the line is blocked. */
  int (*blocked)(void* user, const coverbake_vec3* from, const coverbake_vec3* to);
  void* user; /* It is passed to every callback of the situation, and of the wants that go with it. */
  const char* const* open_doors; /* Their objects' names. Every other door stops sight and fire. */
  size_t open_door_count;
} coverbake_situation;

/* Fills in the defaults. Pass `sizeof *situation` as `size`. */
COVERBAKE_API void coverbake_default_situation(coverbake_situation* situation, size_t size);

/* ---- Points and lines ---- */

/* The types of cover. They hide a crouched body, a standing one, and one that lies down. */
enum { COVERBAKE_LOW, COVERBAKE_HIGH, COVERBAKE_PRONE, COVERBAKE_ANY_TYPE };

/* The ways past cover. Left and right are the body's own. */
enum { COVERBAKE_LEFT, COVERBAKE_RIGHT, COVERBAKE_OVER, COVERBAKE_NO_SIDE };

/* The bits of a point's `actions`. */
enum {
  COVERBAKE_LEAN_LEFT = 1 << 0, /* It is set with either of the two leans to that side. */
  COVERBAKE_LEAN_RIGHT = 1 << 1,
  COVERBAKE_LEAN_LEFT_STANDING = 1 << 2,
  COVERBAKE_LEAN_RIGHT_STANDING = 1 << 3,
  COVERBAKE_LEAN_LEFT_CROUCHED = 1 << 4,
  COVERBAKE_LEAN_RIGHT_CROUCHED = 1 << 5,
  COVERBAKE_POP_UP = 1 << 6,
  COVERBAKE_BLIND_LEFT = 1 << 7,
  COVERBAKE_BLIND_RIGHT = 1 << 8,
  COVERBAKE_BLIND_OVER = 1 << 9,
  COVERBAKE_THROW_OVER = 1 << 10,
  COVERBAKE_VAULT = 1 << 11,
  COVERBAKE_SLIDE_LEFT = 1 << 12, /* To a neighbour along the same cover. */
  COVERBAKE_SLIDE_RIGHT = 1 << 13,
  COVERBAKE_DASH_LEFT = 1 << 14, /* To a neighbour across a gap, such as a doorway. */
  COVERBAKE_DASH_RIGHT = 1 << 15
};

/* A baked cover point. Its texts last as long as the world. */
typedef struct coverbake_point {
  uint64_t id;                             /* It stays the same while the point does. */
  uint64_t line;                           /* The line that it stands on, or 0. */
  uint64_t tags;                           /* Bits from `coverbake_find_tag`. */
  uint64_t neighbours[2];                  /* The points where a slide or a dash ends, to the left and right, or 0. */
  const char *object, *material, *surface; /* What shields most of the body, and its material and class. */
  coverbake_vec3 position;                 /* The feet. */
  coverbake_vec3 facing;                   /* A level unit vector toward the cover. */
  coverbake_vec3 muzzles[3];               /* Where the gun is, by side. */
  uint32_t sides;                          /* Bit n is set if side n has a muzzle. */
  uint32_t type, body;
  uint32_t island; /* The points of one connected stretch of ground share it. */
  uint32_t actions;
  float height, thickness; /* Of the cover. Both are capped. */
  float protection;        /* 0 only hides, and 1 stops everything. */
  float health;            /* Of the object when whole. It is infinite if that cannot be destroyed. */
  float drop;              /* Metres down to the ground that a ledge overlooks. */
  float favour;            /* What designers' zones add to its score. */
  float shelter;           /* The share of the body that is hidden from straight ahead. */
  float width;             /* Metres of the unbroken cover that it stands at, up to a cap. */
  float arc[2];            /* Degrees to the right (-) and left (+) of `facing` from which the body is hidden. */
  float openness[4];       /* How clear the view ahead is, from 0 to 1: left, right, standing and crouched. */
} coverbake_point;

/* Gives null if the world has no such point. */
COVERBAKE_API const coverbake_point* coverbake_find_point(const coverbake_world* world, uint64_t id,
                                                          coverbake_workspace* workspace);

/* Gives the points within a straight distance, nearest first, and writes their number to `count`. */
COVERBAKE_API const coverbake_point* const* coverbake_points_within(const coverbake_world* world, coverbake_vec3 place,
                                                                    float radius, uint32_t body,
                                                                    coverbake_workspace* workspace, size_t* count);

/* What comes at the end of a line. */
enum {
  COVERBAKE_END_OPEN,   /* The cover ends or turns away, so one can lean out or go round. */
  COVERBAKE_END_HEIGHT, /* The cover goes on as another type. */
  COVERBAKE_END_INNER,  /* Something stands across the way. */
  COVERBAKE_END_LEDGE   /* The ground ends. */
};

/* A place on a cover line, and that line. A line is where the feet go as a body slides along cover. */
typedef struct coverbake_line_place {
  uint64_t line;
  uint64_t next[2];               /* The lines that go on from its left and right ends, or 0. */
  const coverbake_vec3* vertices; /* From left to right. These and the heights last as long as the world. */
  const float* heights;           /* Of the cover, at each vertex. */
  size_t vertex_count;
  coverbake_vec3 position, facing;
  float along, length; /* Metres from the line's left end to the place, and to its right end. */
  float height;        /* Of the cover at the place. */
  uint32_t end;        /* The side at whose end the place is, or COVERBAKE_NO_SIDE. */
  uint32_t type;
  uint32_t closed;       /* It runs round a pillar, and has no ends. */
  uint32_t end_kinds[2]; /* Left, then right. */
} coverbake_line_place;

/* Finds the nearest place within `radius` on that line, or on any if `line` is 0, and moves `leftward` metres along it.
 * Gives null if there is none. */
COVERBAKE_API const coverbake_line_place* coverbake_slide(const coverbake_world* world, coverbake_vec3 place,
                                                          float radius, uint32_t body, uint64_t line, float leftward,
                                                          coverbake_workspace* workspace);

/* ---- Choosing cover ---- */

/* A stance: where to stand, which way to face and where to fire from, worked out for the situation's threats. */
typedef struct coverbake_choice {
  uint64_t id; /* Of the point that it belongs to, or 0. */
  coverbake_vec3 position, facing;
  coverbake_vec3 muzzle; /* Where the gun is, if there is a shot. */
  uint32_t action;       /* What takes the shot: a lean, COVERBAKE_POP_UP, or 0. */
  uint32_t actions;      /* The point's. */
  uint32_t target;       /* The index of the threat that the shot is at. */
  uint64_t tags;         /* The point's. */
  uint32_t high;         /* It is 1 if the point hides a standing body. */
  uint32_t body;
  float score;
  float path_length;        /* Metres over the ground. */
  float protection, health; /* After damage. */
  const char* object;       /* The point's. It lasts as long as the world. */
} coverbake_choice;

/* One part of a score. */
typedef struct coverbake_term {
  const char* name;
  float score;
} coverbake_term;

/* What a pick gives. Only wants with `fallback` get partial cover or a position in the open. */
enum { COVERBAKE_REFUGE_COVER, COVERBAKE_REFUGE_PARTIAL, COVERBAKE_REFUGE_OPEN, COVERBAKE_REFUGE_NONE };

/* A choice, and why it was made. */
typedef struct coverbake_pick {
  coverbake_choice choice;      /* This is what `coverbake_claim` takes. */
  const coverbake_point* point; /* Null for a position in the open, and for a member of a squad who got nothing. */
  const coverbake_term* terms;  /* The parts of the score that are not zero. */
  size_t term_count;
  uint32_t refuge;
  uint32_t side;        /* Of the muzzle that has the shot. */
  uint32_t confirmed;   /* Lines of sight decided `hidden` and `shot`, and none of them was unknown. */
  uint32_t compromised; /* Only `coverbake_check_cover` sets this. */
  float hidden, shot;   /* The chances that no threat sees the body, and that the muzzle has a clear line. */
  float exposed;        /* Metres of the path that are in a threat's sight, if the wants have `weighs_sight`. */
} coverbake_pick;

/* What to look for. */
typedef struct coverbake_wants {
  uint32_t size;
  uint32_t count;               /* The most picks to give. */
  float radius;                 /* Of the search, in a straight line. */
  uint32_t shots_first;         /* Every pick with a shot comes before every pick without. */
  uint32_t waits_for_shot;      /* A held point that hides is never given up for lack of a shot. */
  uint32_t slide;               /* Picks are stances along the points' lines. Turn it off to get the bare points. */
  uint32_t fallback;            /* If no point will do, give partial cover or a firing position in the open. */
  uint32_t weighs_sight;        /* Judge each point by the way that a route would take, at the situation's cost. */
  uint32_t max_confirmed;       /* How many points may fail `blocked` before the search settles for what it has. */
  float move_margin;            /* The score by which another point must beat the held one, besides `weight_held`. */
  const coverbake_vec3* center; /* Of the search. Null stands for the situation's `from`. */
  uint64_t held;                /* The point that the asker has now, for a game that keeps no battle. */

  /* A point that fails one of these is left out. */
  uint32_t need_hidden;           /* From every threat. */
  uint32_t need_reachable;        /* Without this, no path is searched, and straight distance stands in. */
  uint32_t need_shot;             /* At some threat. */
  uint32_t need_safe_route;       /* The way there stays out of every line of fire. */
  uint32_t need_side_fire;        /* It fires round a side and not over the top. */
  uint32_t type;                  /* COVERBAKE_ANY_TYPE lets every type through. */
  uint32_t actions;               /* It has all of these bits. */
  float max_path;                 /* A negative number stands for twice the way to the far edge of the search. */
  const char* surface;            /* Its class, such as "concrete". Null lets every class through. */
  uint64_t tags, without_tags;    /* It has all of the first, and none of the second. */
  float min_protection;           /* After damage. */
  float min_health;               /* After damage. */
  float min_range, max_range;     /* Metres to the nearest threat. */
  float min_advance, max_advance; /* Metres nearer to the nearest threat than the asker is. */
  float min_flank;                /* Degrees round the first threat, from the asker. */

  /* The score is the sum of each weight times its measure. A radius of more than 20 m counts as 20 m here. */
  float weight_shot;       /* 1 with a shot. */
  float weight_certainty;  /* The chance that it hides, times that of its shot if it has one. */
  float weight_protection; /* 0 to 1. */
  float weight_travel;     /* The path's length, over the radius. */
  float weight_exposure;   /* The share of the path that is in a line of fire. */
  float weight_crowding;   /* 1 on top of a threat, falling to 0 at 8 m. */
  float weight_advance;    /* Metres gained on the nearest threat, over the radius. */
  float weight_flank;      /* 0 to 1: the angle round the first threat, up to a right angle. */
  float weight_off_center; /* The distance from the centre of the search, over the radius. */
  float weight_held;       /* 1 for the point that is held. */
  float weight_favour;     /* What designers' zones add. */
  float weight_bunching;   /* 1 next to another's claim, falling to 0 at 3 m. */
  float weight_crossfire;  /* 1 if its shot would pass through another's claim, or that one's shot through it. */
  float weight_rate;       /* What `rate` gives. */

  const coverbake_capsule* lines_of_fire; /* Besides the line from each threat to the asker. */
  size_t line_of_fire_count;
  /* The game's own navmesh. It gives the metres to a place, or a negative number if there is no way. */
  float (*path_length)(void* user, const coverbake_vec3* from, const coverbake_vec3* to);
  /* The game's own criterion. It gives 0 to 1, or a negative number to reject the point. */
  float (*rate)(void* user, const coverbake_pick* pick);

  float patience; /* Seconds for which the asker stays at a point that hides, but has lost its shot. */
  /* Seconds since it lost that shot. If this is negative, the battle counts half a second for each answer without one,
   * and an asker who has no battle does not wait. */
  float waited;
} coverbake_wants;

enum {
  COVERBAKE_TAKE_COVER, /* Near and sure, with a shot if there is one. */
  COVERBAKE_DEFEND,     /* Well protected, and close to `center`. */
  COVERBAKE_ADVANCE,    /* At least 2 m nearer to the threats. */
  COVERBAKE_FLANK,      /* With a shot from at least 30 degrees further round the first threat. */
  COVERBAKE_RETREAT     /* At least 2 m further from the threats. Safety comes before a shot. */
};

/* Fills in the wants of a tactic. Pass `sizeof *wants` as `size`. */
COVERBAKE_API void coverbake_default_wants(coverbake_wants* wants, size_t size, uint32_t tactic);

/* "Where would he be?": fills in the wants that find where an enemy could hide, having walked at most `metres` from
 * the situation's `from`. The threats are those who look for him. */
COVERBAKE_API void coverbake_default_search(coverbake_wants* wants, size_t size, float metres);

/* Why a point was left out. */
enum {
  COVERBAKE_REJECTED_KIND,     /* Its type, surface, actions or tags. */
  COVERBAKE_REJECTED_POSITION, /* Its range, advance or flank. */
  COVERBAKE_REJECTED_DESTROYED,
  COVERBAKE_REJECTED_WEAK, /* Its protection or health. */
  COVERBAKE_REJECTED_CLAIMED,
  COVERBAKE_REJECTED_OCCUPIED, /* By an obstacle. */
  COVERBAKE_REJECTED_EXPOSED,
  COVERBAKE_REJECTED_NO_SHOT,
  COVERBAKE_REJECTED_CRITERION,
  COVERBAKE_REJECTED_UNREACHABLE,
  COVERBAKE_REJECTED_UNSAFE_ROUTE,
  COVERBAKE_REJECTED_ENDANGERED
};

typedef struct coverbake_answer {
  /* "found" or "next-best"; or why there is no pick: "none-suitable", "none-in-radius", "not-loaded",
   * "start-off-navmesh", "search-limit" or "invalid". */
  const char* status;
  const coverbake_pick* const* picks; /* The best comes first. */
  size_t pick_count;
  const uint32_t* rejected; /* How many points were left out, by reason. They are whole only if there is no pick. */
  size_t rejected_count;
  uint32_t limited; /* The call met its limit. Its picks are true, but there may be better ones. */
  uint32_t steps;   /* The work that it did. */
} coverbake_answer;

/* Chooses cover for one NPC, and claims nothing. It never gives null. */
COVERBAKE_API const coverbake_answer* coverbake_choose_cover(const coverbake_world* world,
                                                             const coverbake_situation* situation,
                                                             const coverbake_wants* wants,
                                                             coverbake_workspace* workspace);

/* Chooses for a squad at once, so that as many as possible have cover, and claims it in `battle`. The answer has one
 * pick for each member, in order. The members share `max_steps`, unless that is 0. It never gives null. */
COVERBAKE_API const coverbake_answer* coverbake_assign_squad(const coverbake_world* world,
                                                             const coverbake_situation* const* situations,
                                                             const coverbake_wants* const* wants, size_t member_count,
                                                             coverbake_battle* battle, uint32_t max_steps,
                                                             coverbake_workspace* workspace);

enum { COVERBAKE_CROUCHED, COVERBAKE_STANDING, COVERBAKE_LYING };

/* "Is my cover compromised?": judges a body in one of the three postures above, at the place that it has claimed by
 * that point. `slide` is that of the wants which chose it. With that and no claim, a body that is at the point's line
 * is judged where it stands. Gives null if there is no such point, or the situation is invalid. */
COVERBAKE_API const coverbake_pick* coverbake_check_cover(const coverbake_world* world,
                                                          const coverbake_situation* situation, uint64_t point,
                                                          uint32_t stance, int slide, coverbake_workspace* workspace);

/* ---- Battles: claims and damage ---- */

/* It keeps what it needs of the world, which may be freed first. */
COVERBAKE_API coverbake_battle* coverbake_new_battle(const coverbake_world* world);
COVERBAKE_API void coverbake_free_battle(coverbake_battle* battle);

/* Moves the battle to another state of the same level, such as a stream's latest. Claims and damage are kept. */
COVERBAKE_API void coverbake_set_battle_world(coverbake_battle* battle, const coverbake_world* world);

/* Moves the NPC's claim to a choice. Gives 0, and changes nothing, if another NPC got there first. */
COVERBAKE_API int coverbake_claim(coverbake_battle* battle, uint64_t npc, const coverbake_choice* choice);
COVERBAKE_API void coverbake_release(coverbake_battle* battle, uint64_t npc);

/* Gives the id of the point that the NPC holds, or 0. */
COVERBAKE_API uint64_t coverbake_held(const coverbake_battle* battle, uint64_t npc);

/* Releases the claims whose points are gone, disabled or under one of the boxes. If `lost` is set, it is called for
 * each of their NPCs, and may ask for new cover. */
COVERBAKE_API void coverbake_release_void(coverbake_battle* battle, const coverbake_box* boxes, size_t box_count,
                                          void (*lost)(void* user, uint64_t npc), void* user);

/* Gives the health that is left, which is infinite for an object that cannot be destroyed. If this destroys the object,
 * the claims behind it are released, as above. */
COVERBAKE_API float coverbake_damage(coverbake_battle* battle, const char* object, float amount,
                                     void (*lost)(void* user, uint64_t npc), void* user);

/* Makes an object whole again. */
COVERBAKE_API void coverbake_repair(coverbake_battle* battle, const char* object);

/* Gives the size of the damage as part of a saved game, and writes it if `capacity` is enough. */
COVERBAKE_API size_t coverbake_save_damage(coverbake_battle* battle, void* bytes, size_t capacity);

/* Gives 0, and changes nothing, if the bytes are not saved damage. */
COVERBAKE_API int coverbake_load_damage(coverbake_battle* battle, const void* bytes, size_t size);

/* ---- Sight ---- */

enum {
  COVERBAKE_CLEAR,
  COVERBAKE_BLOCKED,
  COVERBAKE_UNKNOWN, /* Nothing that is loaded blocks the line, but it crosses a tile that is not loaded. */
  COVERBAKE_SEARCH_LIMIT,
  COVERBAKE_INVALID
};

/* Tests a line of any length. It reads the situation's boxes, open doors, damage and limit, if there is a situation. */
COVERBAKE_API uint32_t coverbake_test_sight(const coverbake_world* world, const coverbake_situation* situation,
                                            coverbake_vec3 from, coverbake_vec3 to);

/* ---- Routes and ground ---- */

enum { COVERBAKE_DOOR, COVERBAKE_DIG, COVERBAKE_LINK };

/* A stretch of a path that takes more than walking. */
typedef struct coverbake_crossing {
  uint32_t kind;
  uint32_t corner; /* The index of `enter` among the corners. */
  coverbake_vec3 enter, exit;
  const char* object; /* The door, what must be dug, or the kind of the link. */
} coverbake_crossing;

/* Unless the goal is reached, the corners lead as near to it as the search came. */
typedef struct coverbake_path {
  /* "reached", or why not: "unreachable", "blocked", "not-loaded", "search-limit", "start-off-navmesh",
   * "goal-off-navmesh" or "invalid". */
  const char* status;
  float length;
  const coverbake_vec3* corners; /* Both ends, each turn, and each change of slope. */
  size_t corner_count;
  const coverbake_crossing* crossings;
  size_t crossing_count;
} coverbake_path;

typedef struct coverbake_route {
  coverbake_path path;
  float exposed; /* Metres of it that are in a threat's sight. */
  uint32_t reached;
  uint32_t limited;            /* The search met its limit, and can be resumed. */
  uint32_t steps;              /* The work that this call did. */
  const coverbake_link* links; /* One for each of the path's crossings. It is all zero for one that is no link. */
} coverbake_route;

/* Finds the cheapest way to `to`, which keeps out of the threats' sight where that pays. It never gives null. */
COVERBAKE_API const coverbake_route* coverbake_find_route(const coverbake_world* world,
                                                          const coverbake_situation* situation, coverbake_vec3 to,
                                                          coverbake_workspace* workspace);

/* Goes on with the workspace's last route, and in the end gives what one call would have. It never gives null. */
COVERBAKE_API const coverbake_route* coverbake_resume_route(coverbake_workspace* workspace, uint32_t max_steps);

/* Gives 1 and writes the nearest place on the navmesh to `ground`, if there is one within `radius`. */
COVERBAKE_API int coverbake_nearest_ground(const coverbake_world* world, coverbake_vec3 place, float radius,
                                           uint32_t body, coverbake_workspace* workspace, coverbake_vec3* ground);

/* Walks straight toward `to`, and writes where the walk ends. Gives a path's status, which is "blocked" if a wall, a
 * drop or an obstacle stops it. */
COVERBAKE_API const char* coverbake_walk_straight(const coverbake_world* world, const coverbake_situation* situation,
                                                  coverbake_vec3 to, coverbake_workspace* workspace,
                                                  coverbake_vec3* end);

/* Writes a place that is at most `metres` of walking away, and gives a path's status. One seed gives one place. */
COVERBAKE_API const char* coverbake_random_reachable(const coverbake_world* world, const coverbake_situation* situation,
                                                     float metres, uint64_t seed, coverbake_workspace* workspace,
                                                     coverbake_vec3* end);

/* ---- Digging ---- */

/* Tells one NPC when it is stuck and should dig. The game moves the NPC, and lets its own collision stop it. */
typedef struct coverbake_dig_loop coverbake_dig_loop;

typedef struct coverbake_dig_settings {
  uint32_t size;
  uint32_t body;
  float check_seconds; /* Between checks of progress. */
  float min_progress;  /* To move fewer metres between two checks is to be stuck. */
  float reach;         /* Metres past the body that it can dig. */
  float dig_seconds;   /* To dig one object away. */
  /* It gives the name of the first diggable object between two places, or null. */
  const char* (*trace)(void* user, const coverbake_vec3* from, const coverbake_vec3* to);
  /* It takes an object out of the game. */
  void (*dig)(void* user, const char* object);
  void* user;
} coverbake_dig_settings;

enum {
  COVERBAKE_MOVING,
  COVERBAKE_DIGGING, /* Stand and dig. */
  COVERBAKE_DUG,     /* For one update: the object has gone. Find a new route. */
  COVERBAKE_STUCK    /* For one update: there is nothing to dig. Find a new route, or give up. */
};

/* Fills in the defaults. Pass `sizeof *settings` as `size`. */
COVERBAKE_API void coverbake_default_dig_settings(coverbake_dig_settings* settings, size_t size);

/* Gives null unless the body exists and both callbacks are set. */
COVERBAKE_API coverbake_dig_loop* coverbake_new_dig_loop(const coverbake_world* world,
                                                         const coverbake_dig_settings* settings);
COVERBAKE_API void coverbake_free_dig_loop(coverbake_dig_loop* loop);

/* Call it each frame while the NPC at `position` heads for the corner `toward`. Gives the loop's state. If `object` is
 * set, it gets the name of what is being dug, which lasts until the next update. */
COVERBAKE_API uint32_t coverbake_update_dig_loop(coverbake_dig_loop* loop, float seconds, coverbake_vec3 position,
                                                 coverbake_vec3 toward, const char** object);

/* Forgets the timer and any dig in progress. Call it when the NPC stops on purpose. */
COVERBAKE_API void coverbake_reset_dig_loop(coverbake_dig_loop* loop);

/* ---- Debug drawing ---- */

enum {
  COVERBAKE_DRAW_WALLS = 1 << 0, /* The edges of the navmesh. */
  COVERBAKE_DRAW_POLYGONS = 1 << 1,
  COVERBAKE_DRAW_LINKS = 1 << 2,
  COVERBAKE_DRAW_POINTS = 1 << 3,
  COVERBAKE_DRAW_MUZZLES = 1 << 4,
  COVERBAKE_DRAW_LINES = 1 << 5,
  COVERBAKE_DRAW_OCCLUDERS = 1 << 6
};

/* Passes what lies within `radius` to the game's line renderer. `layers` has the bits above, and 0 stands for all but
 * the occluders. The colour is a suggestion, as 0xRRGGBB. */
COVERBAKE_API void coverbake_draw(const coverbake_world* world, coverbake_vec3 center, float radius, uint32_t body,
                                  uint32_t layers,
                                  void (*line)(void* user, const coverbake_vec3* from, const coverbake_vec3* to,
                                               uint32_t layer, uint32_t color),
                                  void* user);

#ifdef __cplusplus
}
#endif

#endif
