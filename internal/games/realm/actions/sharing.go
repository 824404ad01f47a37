package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

// This file has what the members of a group share of their quests and their loot.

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
		joinHandIn(r, friend, kind, handedIn, tell)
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

// joinHandIn has a hero hand in for the quests that a friend just has, and calls tell before each. Things of their own that they could
// use up are never taken unasked. The friend's gift then does for both, except in a repeat, where that could be farmed.
func joinHandIn(r *Realm, h *game.Hero, kind *content.MonsterKind, handedIn []*content.Quest, tell func()) {
	isOwnSupply := func(t game.Thing) bool { return !t.Parcel && len(h.Item(t).Use) > 0 }
	for q, p := range r.ActiveQuests(h) {
		stage := p.StageIn(q)
		isWorn := slices.ContainsFunc(h.Worn, func(t game.Thing) bool { return t.Kind == stage.Target })
		if !q.IsShared() || !slices.Contains(handedIn, q) || isWorn || r.OverBudget() || !r.CanHandIn(h, stage, p, kind.ID) {
			continue
		}
		switch held := state.HeldOfKind(h, stage.Target); {
		case stage.Goal != content.Fetch || !slices.ContainsFunc(held, isOwnSupply):
			tell()
			handIn(r, h, kind, func(other *content.Quest, _ *content.Stage) bool { return other == q })
		case !p.IsRepeat && p.Count+len(held) >= stage.Count:
			tell()
			endStage(r, h, q, p, kind)
		}
	}
}

// leaderBeside returns a hero's leader if the two are together, and otherwise nil.
func leaderBeside(r *Realm, h *game.Hero) *game.Hero {
	if h.Leader == 0 || h.Away || h.Unseen {
		return nil
	}
	if leader := r.Hero(h.Leader); leader != nil && leader.Room == h.Room && !leader.Away && !leader.Unseen {
		return leader
	}
	return nil
}

// exchangeQuests has a follower and their leader bring each other along. The rest of a group learns of a quest through its leader.
func exchangeQuests(r *Realm, follower *game.Hero) {
	leader := leaderBeside(r, follower)
	if leader == nil {
		return
	}
	if bringAlong(r, follower, leader) {
		r.Prompt(follower)
	}
	// Anyone may follow anyone, so a leader takes on nothing until they have done something with the follower at their side.
	if leader.Acted > follower.Acted && bringAlong(r, leader, follower) {
		r.Prompt(leader)
	}
}

// bringAlong starts a hero on each of a friend's quests that its giver would have offered them. It reports whether there was any.
func bringAlong(r *Realm, h, friend *game.Hero) (isAnyStarted bool) {
	if state.IsFighting(h) {
		return false
	}
	for q, p := range r.ActiveQuests(friend) {
		isNew := q.IsShared() && q.Giver != "" && !state.Of(h).Quests.IsStarted(q.ID)
		if !isNew || r.OverBudget() || !r.MayStart(h, q) || r.IsQuestLogFull(h) {
			continue
		}
		isAnyStarted = true
		giver := r.Catalog.Monsters[q.Giver]
		r.Note(h, r.Words.Text("quest_passed_on", "hero", friend.Noun(), "monster", giver.Noun()))
		tellStory(r, h, q.Offer, giver)
		first := errandsBehind(q, p.StageIndex(q))
		for _, stage := range q.Stages[:first] {
			if stage.Goal == content.Talk && !r.OverBudget() {
				tellStory(r, h, stage.Done, r.Catalog.Monsters[stage.Target])
			}
		}
		beginStage(r, h, q, first)
	}
	return isAnyStarted
}

// errandsBehind returns how many of a quest's first stages a latecomer is spared, when their friend has reached a stage.
// They are spared only walking and talking, and only if other work is left, so that nobody is rewarded for merely turning up.
func errandsBehind(q *content.Quest, reached int) int {
	firstWork := slices.IndexFunc(q.Stages, func(stage content.Stage) bool {
		return stage.Goal != content.Talk && stage.Goal != content.Visit || stage.Needs != ""
	})
	return max(0, min(firstWork, reached))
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

// shareGear gives each of several victors one of each piece of gear in a monster's own loot, once in their life. It returns what is
// left to drop. The monster's things are handed out first, and the copies are bound, so a group has no more to sell than one hero.
func shareGear(r *Realm, m *state.Monster, victors []*game.Hero) []game.Thing {
	room := r.Peek(m.Room)
	if len(victors) < 2 || r.Catalog.Rules.Monsters.CorpseSeconds > 0 || room.Area.Reset >= scarceReset {
		return m.Carries
	}
	left := slices.Clone(m.Carries)
	for _, loot := range m.Prototype().Loot {
		isOriginal := func(t game.Thing) bool { return t.Kind == loot.Kind && t.Placed }
		if !slices.ContainsFunc(left, isOriginal) || !isPlainGear(r.Catalog.Items[loot.Kind]) || r.OverBudget() {
			continue
		}
		// Who gets the one that can be sold changes from kill to kill.
		first := r.Dice.Roll(0, len(victors)-1)
		for _, h := range slices.Concat(victors[first:], victors[:first]) {
			c := state.Of(h)
			r.Charge(state.ThingWork + len(h.Pack)/4 + len(c.SharedGear)/4)
			if slices.Contains(c.SharedGear, loot.Kind) || state.HeldOfKind(h, loot.Kind) != nil || len(c.SharedGear) >= maxSharedGear {
				continue
			}
			c.SharedGear = append(slices.Clip(c.SharedGear), loot.Kind)
			if i := slices.IndexFunc(left, isOriginal); i >= 0 {
				Receive(r, h, state.Unplaced(left[i]))
				left = slices.Delete(left, i, i+1)
			} else {
				thing := r.NewThing(loot.Kind)
				thing.Bound = true
				Receive(r, h, thing)
			}
		}
	}
	return left
}

// maxSharedGear bounds the size of a character's record. A hero who has reached it finds their gear on the floor.
const maxSharedGear = 500

// isPlainGear reports whether an item can be worn, and can be neither used up nor spent.
func isPlainGear(item *content.Item) bool {
	return item != nil && item.Slot != "" && len(item.Use) == 0 && item.Skill == nil && item.Coins == 0 && !item.Fixed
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
