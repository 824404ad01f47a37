package native

import (
	"fmt"

	"catacomb/internal/content/stock"
)

// checkProgress finds the locks and quests at which even the best hero is stopped.
func (d *draft) checkProgress() {
	t := d.takeTour()
	placed := make(map[string]bool)
	for _, def := range d.defined[itemKind] {
		placed[def.id] = def.used
	}
	reported := make(map[string]bool)
	for _, l := range t.locks {
		key := l.door.Key
		if t.done[feat{hold, key}] || reported[key] {
			continue
		}
		reported[key] = true
		switch what := "the key " + quote(key) + " to the " + l.door.Name; {
		case !placed[key]:
			l.at.warn(what+" is nowhere to be had", "add it to a room's items, a monster's loot, a shop or a reward")
		case d.items[key].Fixed:
			l.at.warn(what+" is fixed, so nobody can take it", "remove fixed from the item")
		default:
			l.at.warn(what+" is behind its own door, or otherwise out of reach", "put it where a hero can get it first")
		}
	}
	for i, q := range d.quests {
		for j, s := range q.Stages {
			if pack := stock.RealmPackSize(); s.Count > pack && deeds[s.Goal] == hold {
				d.stages[i][j].warn(fmt.Sprintf("the stage needs %d items, and a hero's pack takes %d", s.Count, pack), "lower the count, or make several stages")
			}
		}
		if t.done[feat{finish, q.ID}] {
			continue
		}
		stall := t.stalls[i]
		why, fix := d.obstacle(stall.need)
		if stall.stage < 0 {
			d.defined[questKind][i].warn("the quest "+quote(q.ID)+" cannot be started: "+why, fix)
		} else {
			d.stages[i][stall.stage].warn("the quest "+quote(q.ID)+" cannot be finished: "+why, fix)
		}
	}
}

// obstacle says why a feat is beyond every hero.
func (d *draft) obstacle(f feat) (why, fix string) {
	id := quote(f.id)
	switch {
	case f.deed == meet:
		return "no hero can meet " + id, "add it to the monsters of a room that heroes can reach"
	case f.deed == address:
		return id + " attacks before a hero can talk to it", "remove aggressive, or put it in a safe room"
	case f.deed == slay && d.creatures[f.id].Peaceful:
		return id + " is peaceful, and cannot be slain", "remove peaceful, or change the goal"
	case f.deed == slay:
		return "no hero can fight " + id, "put it in a room that heroes can reach, and that is not safe"
	case f.deed == hold && d.items[f.id].Fixed:
		return id + " is fixed, so nobody can take it", "remove fixed from the item"
	case f.deed == hold:
		return "no hero can get " + id, "put it where a hero can get it before this stage ends"
	case f.deed == earn:
		return "no script sets the flag " + id, "write its name out in a call of hero.set_flag"
	case f.deed == enter:
		return "no hero can stand in " + id, "add a way there, and see that it is not deadly"
	}
	return "it comes after " + id + ", which no hero can finish first", "mend that quest, or take it out of after"
}
