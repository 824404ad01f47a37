package link

import (
	"fmt"

	"catacomb/internal/content/worldfile"
)

// checkProgress warns of each lock and quest that would stop even the best hero.
func (r *Realm) checkProgress() {
	play := r.playThrough()
	r.checkKeys(play)
	r.checkQuests(play)
}

// checkKeys warns once of each key that the hero needed and never got.
func (r *Realm) checkKeys(play *playthrough) {
	placed := make(map[string]bool)
	for _, def := range r.defined[itemKind] {
		placed[def.id] = def.used
	}
	reported := make(map[string]bool)
	for _, l := range play.locks {
		key := l.door.Key
		if play.done[milestone{hold, key}] || reported[key] {
			continue
		}
		reported[key] = true
		switch what := "the key " + worldfile.Quote(key) + " to the " + l.door.Name; {
		case !placed[key]:
			l.at.Warn(what+" is nowhere to be had", "add it to a room's items, a monster's loot, a shop or a reward")
		case r.Items[key].Fixed:
			l.at.Warn(what+" is fixed, so nobody can take it", "remove fixed from the item")
		default:
			l.at.Warn(what+" is behind its own door, or otherwise out of reach", "put it where a hero can get it first")
		}
	}
}

// checkQuests warns of each quest that the hero could not start or could not finish.
func (r *Realm) checkQuests(play *playthrough) {
	for i, q := range r.Quests {
		for j, s := range q.Stages {
			if pack := r.Rules.Heroes.PackSize; s.Count > pack && goalActions[s.Goal] == hold {
				cause := fmt.Sprintf("the stage needs %d items, and a hero's pack takes %d", s.Count, pack)
				r.stagePositions[i][j].Warn(cause, "lower the count, or make several stages")
			}
		}
		if play.done[milestone{finish, q.ID}] {
			continue
		}
		blocked := play.blockers[i]
		why, fix := r.obstacle(blocked.need)
		if blocked.stage < 0 {
			r.defined[questKind][i].Warn("the quest "+worldfile.Quote(q.ID)+" cannot be started: "+why, fix)
		} else {
			r.stagePositions[i][blocked.stage].Warn("the quest "+worldfile.Quote(q.ID)+" cannot be finished: "+why, fix)
		}
	}
}

// obstacle says why no hero can reach a milestone, and how to fix that.
func (r *Realm) obstacle(m milestone) (why, fix string) {
	id := worldfile.Quote(m.id)
	switch {
	case m.action == meet:
		return "no hero can meet " + id, "add it to the monsters of a room that heroes can reach"
	case m.action == talkTo:
		return id + " attacks before a hero can talk to it", "remove aggressive, or put it in a safe room"
	case m.action == slay && r.Rules.Fights == nil:
		return "the rules have no fights, so " + id + " cannot be slain", "change the goal, or add [fights] to the rules"
	case m.action == slay && r.Monsters[m.id].Peaceful:
		return id + " is peaceful, and cannot be slain", "remove peaceful, or change the goal"
	case m.action == slay:
		return "no hero can fight " + id, "put it in a room that heroes can reach, and that is not safe"
	case m.action == hold && r.Items[m.id].Fixed:
		return id + " is fixed, so nobody can take it", "remove fixed from the item"
	case m.action == hold:
		return "no hero can get " + id, "put it where a hero can get it before this stage ends; ids that a script computes are not seen"
	case m.action == earnFlag:
		return "no script sets the flag " + id, "write its name out in a call of hero.set_flag"
	case m.action == enter:
		return "no hero can stand in " + id, "add a way there, and see that it is not deadly"
	}
	return "it comes after " + id + ", which no hero can finish first", "mend that quest, or take it out of after"
}
