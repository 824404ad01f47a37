package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

// This file has what the members of a group share of their quests.

// Company returns a hero, and then the members of their group who are in the same room or are taking the same step.
// A member who waits somewhere else is left out, and so can open no way for the others.
func Company(r *Realm, h *game.Hero) []*game.Hero {
	company := []*game.Hero{h}
	others := r.Near(h.Room)
	if r.IsTravelling(h) {
		others = r.Group(h)
	}
	r.Charge(len(others) / 8)
	for _, other := range others {
		isWith := other.Room == h.Room || r.IsTravelling(other)
		if other != h && isWith && game.InSameGroup(h, other) && !other.Away && !other.Unseen {
			company = append(company, other)
		}
	}
	return company
}

// AcceptQuest has a hero and their company start a quest that a monster offers.
func AcceptQuest(r *Realm, h *game.Hero, q *content.Quest, giver *content.MonsterKind) {
	StartQuest(r, h, q, giver)
	shareTalk(r, h, giver, nil, q)
}

// shareTalk has a hero's company do as the hero has just done: hand in for some quests, and start one unless that is nil.
// Nobody is started on a quest that they have finished before, nor has anything taken that they wear.
func shareTalk(r *Realm, h *game.Hero, kind *content.MonsterKind, handedIn []*content.Quest, started *content.Quest) {
	if handedIn == nil && started == nil {
		return
	}
	for _, friend := range Company(r, h)[1:] {
		if state.IsFighting(friend) || CheckHands(r, friend) != nil || r.OverBudget() {
			continue
		}
		isTold := false
		tell := func() {
			if !isTold {
				r.Note(friend, r.Words.Text("quest_talk_shared", "hero", h.Noun(), "monster", kind.Noun()))
			}
			isTold = true
		}
		handIn(r, friend, kind, func(q *content.Quest, stage *content.Stage) bool {
			isWorn := slices.ContainsFunc(friend.Worn, func(t game.Thing) bool { return t.Kind == stage.Target })
			isShared := q.IsShared() && slices.Contains(handedIn, q) && !isWorn
			if isShared {
				tell()
			}
			return isShared
		})
		isNew := started != nil && started.IsShared() && !state.Of(friend).Quests.IsStarted(started.ID)
		if isNew && r.MayStart(friend, started) && !r.IsQuestLogFull(friend) {
			tell()
			StartQuest(r, friend, started, kind)
			// A friend who has only just heard of the quest keeps their things until they choose to hand them over.
			handIn(r, friend, kind, func(q *content.Quest, stage *content.Stage) bool { return q == started && stage.Goal == content.Talk })
		}
		if isTold {
			r.Prompt(friend)
		}
	}
}

// lacksItem reports whether a hero has yet to find some of the things that a stage asks for.
func lacksItem(r *Realm, h *game.Hero, stage *content.Stage, p state.Progress) bool {
	if stage.Goal != content.Fetch && stage.Goal != content.Get || p.Met {
		return false
	}
	r.Charge(len(h.Pack) / 4)
	return p.Count+len(state.HeldOfKind(h, stage.Target)) < stage.Count
}

// giveCopy gives a hero a thing of their own, if a quest that they are doing for the first time needs one of its kind. The copy
// is bound, and a stage gives no more than it asks for. It also reports whether any quest of theirs needs one.
func giveCopy(r *Realm, h *game.Hero, kind string) (isGiven, isNeeded bool) {
	for q, p := range r.ActiveQuests(h) {
		stage := p.StageIn(q)
		if stage.Target != kind || !lacksItem(r, h, stage, p) {
			continue
		}
		isNeeded = true
		if item := r.Catalog.Item(kind); !q.IsShared() || p.IsRepeat || p.Copies >= stage.Count || item.Coins > 0 || item.Fixed {
			continue
		}
		p.Copies++
		r.SetProgress(h, p)
		thing := r.NewThing(kind)
		thing.Bound = true
		thing.Parcel = stage.Goal == content.Fetch
		Receive(r, h, thing)
		showTask(r, h, q, p)
		endWatchedStages(r, h)
		return true, true
	}
	return false, isNeeded
}

// shareLoot gives several victors their own copies of what their quests need from a slain monster. It returns what is left to drop.
// The copies take the place of the monster's own thing, unless someone who got none needs that.
func shareLoot(r *Realm, m *state.Monster, victors []*game.Hero) (left []game.Thing) {
	if len(victors) < 2 {
		return m.Carries
	}
	for _, thing := range m.Carries {
		isShared := false
		isStillNeeded := len(state.Contents(thing)) > 0
		for _, h := range victors {
			if thing.Placed && !r.OverBudget() {
				isGiven, isNeeded := giveCopy(r, h, thing.Kind)
				isShared = isShared || isGiven
				isStillNeeded = isStillNeeded || isNeeded && !isGiven
			}
		}
		if !isShared || isStillNeeded || r.OverBudget() {
			left = append(left, thing)
		}
	}
	return left
}

// shareFind gives a hero's company their own copies of a thing that the hero has taken from where a reset put it, if they need it.
func shareFind(r *Realm, h *game.Hero, thing game.Thing) {
	if h == nil || !thing.Placed {
		return
	}
	for _, friend := range Company(r, h)[1:] {
		if r.OverBudget() {
			return
		}
		if isGiven, _ := giveCopy(r, friend, thing.Kind); isGiven {
			r.Prompt(friend)
		}
	}
}
