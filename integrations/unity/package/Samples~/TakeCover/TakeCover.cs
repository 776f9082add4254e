// An NPC that runs to cover. Drag wharf.obj into a scene at the origin, put this script on an object whose origin is at
// its feet, and give it wharf.cover and a threat. Then play, and move the threat about.
using Coverbake.Runtime;
using UnityEngine;

public class TakeCover : MonoBehaviour
{
    const float SecondsBetweenQueries = 0.5f;

    public CoverFile level;
    public Transform threatEye;
    public float speed = 3;

    static ulong npcs;

    // Each of these is made once and used again, so that thinking makes no garbage.
    readonly Situation me = new Situation();
    readonly Answer answer = new Answer();
    readonly Route route = new Route();
    Workspace workspace;
    Wants wants;

    int nextCorner;
    float untilQuery;

    void OnEnable()
    {
        workspace = new Workspace();
        wants = Wants.For(Tactic.TakeCover);
        me.Npc = ++npcs;
        me.Battle = level.Battle;
    }

    void OnDisable()
    {
        level.Battle.Release(me.Npc);
        workspace.Dispose();
    }

    void Update()
    {
        untilQuery -= Time.deltaTime;
        if (untilQuery <= 0) Think();
        Pick stance = answer.Best;
        if (stance == null) return;

        // A stance is closer to its wall than a route can lead, so the last step is a straight one.
        bool onRoute = nextCorner < route.Corners.Length;
        Vector3 goal = onRoute ? route.Corners[nextCorner] : stance.Position;
        transform.position = Vector3.MoveTowards(transform.position, goal, speed * Time.deltaTime);
        if (transform.position != goal) return;
        if (onRoute) ++nextCorner;
        else transform.forward = stance.Facing;
    }

    void Think()
    {
        const float ShortStep = 0.5f; // Metres.
        untilQuery = SecondsBetweenQueries;
        me.From = transform.position;
        me.Threats.Clear();
        me.Threats.Add(new Threat(threatEye.position));

        Pick stance = workspace.ChooseCover(level.World, me, wants, answer).Best;
        if (stance == null || !level.Battle.Claim(me.Npc, stance)) return;
        workspace.FindRoute(level.World, me, stance.Position, route);
        nextCorner = stance.PathLength < ShortStep ? route.Corners.Length : 1;
    }
}
