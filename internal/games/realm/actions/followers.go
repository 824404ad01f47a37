package actions

import (
	"catacomb/internal/content"
	"catacomb/internal/games/realm/state"
)

// AsLeader returns what a monster that follows an actor has as its Leader.
func AsLeader(a Actor) state.Leader {
	switch {
	case a.Hero != nil:
		return state.Leader{Hero: a.Hero.ID}
	case a.Monster != nil:
		return state.Leader{Monster: a.Monster.ID}
	}
	return state.Leader{}
}

// Follow has a monster follow an actor from room to room. With the zero Actor, or with itself, it follows nobody.
func Follow(r *Realm, m *state.Monster, leader Actor) {
	if leader.Monster == m {
		leader = Actor{}
	}
	m.Leader = AsLeader(leader)
	r.MarkChanged(m.SpawnPoint.Home)
}

// FollowersIn returns the monsters in a room that follow an actor.
func FollowersIn(room *state.Room, leader Actor) (followers []*state.Monster) {
	wanted := AsLeader(leader)
	for _, m := range room.Monsters {
		if m.Leader == wanted {
			followers = append(followers, m)
		}
	}
	return followers
}

// bringFollowers takes the monsters that follow an actor through the exit that the actor has just taken.
func bringFollowers(r *Realm, leader Actor, from *state.Room, exit *content.Exit) {
	if exit.To == from.ID || exit.Room().Deadly {
		return
	}
	for _, m := range FollowersIn(from, leader) {
		// An earlier follower may have brought this one along, or may have used up the step.
		if m.Room == from.ID && !m.IsGone() && !r.OverBudget() && Go(r, Monster(m), exit) == nil {
			r.MarkChanged(m.SpawnPoint.Home)
		}
	}
}
