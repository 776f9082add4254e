extends RefCounted
# Answers for Godot's own navigation, in a game that keeps it.

# Godot's navmesh keeps further from walls than cover does. A path that ends this near has arrived.
const MOST_METRES_OFF_NAVMESH := 1.25


# Returns the metres of a path between two places in the region's space, or -1 if there is none.
static func path_length(
	from: Vector3, to: Vector3, agent: NavigationAgent3D, to_global: Transform3D
) -> float:
	var map := agent.get_navigation_map()
	if NavigationServer3D.map_get_iteration_id(map) == 0:
		return -1
	var feet := to_global * from
	var goal := to_global * to
	var path := NavigationServer3D.map_get_path(map, feet, goal, true, agent.navigation_layers)
	if path.is_empty() or path[-1].distance_to(goal) > MOST_METRES_OFF_NAVMESH:
		return -1
	var metres := feet.distance_to(path[0]) + path[-1].distance_to(goal)
	for corner in range(1, path.size()):
		metres += path[corner - 1].distance_to(path[corner])
	return metres


# Returns where to head. The last step to the goal leaves the navmesh, and is a straight walk.
static func next_position(agent: NavigationAgent3D) -> Vector3:
	var next := agent.get_next_path_position()
	return agent.target_position if agent.is_navigation_finished() else next
