package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// Meeting a stage's goal is always recorded at once, which is cheap. Ending the stage tells its story and starts the
// next, which may be met already, and so on. So stages are ended only while the step has budget, and a pulse ends the rest.

// NoteGoal records that a hero has slain a kind of monster, come to a room, or been given a flag. It reports whether any
// quest has counted that.
func NoteGoal(r *Realm, h *game.Hero, goal content.Goal, target string) (hasCounted bool) {
	var changes []state.Progress
	for q, p := range r.ActiveQuests(h) {
		switch stage := p.StageIn(q); {
		case stage.Goal != goal || stage.Target != target || p.Met:
		case !r.MeetsNeeds(h, stage):
			tellRefusal(r, h, stage, nil)
		default:
			p.Count++
			p.Met = goal != content.Slay || p.Count >= stage.Count
			changes = append(changes, p)
		}
	}
	if changes == nil {
		return false
	}
	r.SetProgress(h, changes...)
	for _, p := range changes {
		if q := r.Layout.Realm.Quest(p.Quest); !r.OverBudget() && p.Met {
			endStage(r, h, q, p, nil)
		} else if !r.OverBudget() {
			showTask(r, h, q, p)
		}
	}
	return true
}

// endMetStages also ends each stage whose formula has come to hold since the hero reached its room or got its flag.
func endMetStages(r *Realm, h *game.Hero) {
	for q, p := range r.ActiveQuests(h) {
		stage := p.StageIn(q)
		isMet := p.Met || (stage.Needs != "" || isWatched(stage)) && isAtGoal(r, h, stage) && r.MeetsNeeds(h, stage)
		if isMet && !r.OverBudget() {
			endStage(r, h, q, p, nil)
		}
	}
}

// isWatched reports whether a stage's goal can come to hold without anything that NoteGoal is told of.
func isWatched(stage *content.Stage) bool {
	return stage.Goal == content.Get || stage.Goal == content.Find
}

// endWatchedStages spares a hero who has just moved or taken something the wait for their next pulse.
func endWatchedStages(r *Realm, h *game.Hero) {
	for q, p := range r.ActiveQuests(h) {
		if stage := p.StageIn(q); isWatched(stage) && !r.OverBudget() && isAtGoal(r, h, stage) && r.MeetsNeeds(h, stage) {
			endStage(r, h, q, p, nil)
		}
	}
}

// isAtGoal reports whether a hero has the flag or the things that a stage asks for, or stands in its room or beside its monster.
func isAtGoal(r *Realm, h *game.Hero, stage *content.Stage) bool {
	switch stage.Goal {
	case content.Flag:
		return state.Of(h).Flags.IsSet(stage.Target)
	case content.Get:
		r.Charge(len(h.Pack) / 4)
		return len(state.HeldOfKind(h, stage.Target)) >= stage.Count
	case content.Find:
		return slices.ContainsFunc(r.Room(h.Room).Monsters, func(m *state.Monster) bool { return m.Kind == stage.Target })
	}
	return stage.Goal == content.Visit && stage.Target == string(h.Room)
}

// noteRoomCleared records the goals that a kill meets by what it leaves in a hero's room.
func noteRoomCleared(r *Realm, h *game.Hero) {
	var left []*state.Monster
	for _, m := range r.Peek(h.Room).Monsters {
		if m.Leader == (state.Leader{}) {
			left = append(left, m)
		}
	}
	switch {
	case left == nil:
		NoteGoal(r, h, content.Clear, string(h.Room))
	case !slices.ContainsFunc(left, func(m *state.Monster) bool { return m.Kind != left[0].Kind }):
		NoteGoal(r, h, content.Rescue, left[0].Kind)
	}
}

// StartQuest has a hero take on a quest that they may start. The speaker makes its offer, unless it is nil.
func StartQuest(r *Realm, h *game.Hero, q *content.Quest, speaker *content.MonsterKind) {
	tellStory(r, h, q.Offer, speaker)
	beginStage(r, h, q, 0)
}

// AbandonQuest has a hero give up a quest that is under way. They can start it again.
func AbandonQuest(r *Realm, h *game.Hero, q *content.Quest, p state.Progress) {
	state.DropProgress(r.State, h, p)
	tellStory(r, h, q.Abandoned, nil)
	c := state.Of(h)
	lost := min(q.Penalty, c.QuestPoints)
	c.QuestPoints -= lost
	r.Note(h, r.Words.Text("quest_abandoned", "quest", q.Name, "n", lost))
}

// runQuestClocks counts some seconds of play against each of a hero's quests that has a time limit.
func runQuestClocks(r *Realm, h *game.Hero, seconds int) {
	for q, p := range r.ActiveQuests(h) {
		if q.Seconds == 0 || p.Met || h.Away {
			continue
		}
		p.Seconds += seconds
		if p.Seconds < q.Seconds {
			r.SetProgress(h, p)
		} else {
			state.DropProgress(r.State, h, p)
			r.Note(h, r.Words.Text("quest_out_of_time", "quest", q.Name))
		}
	}
}

func tellRefusal(r *Realm, h *game.Hero, stage *content.Stage, speaker *content.MonsterKind) {
	if !r.OverBudget() {
		tellStory(r, h, stage.Refusal, speaker)
	}
}

// tellStory shows a hero some of a quest's prose. The speaker says it, unless it is nil.
func tellStory(r *Realm, h *game.Hero, prose string, speaker *content.MonsterKind) {
	switch words := r.Prose(h, prose); {
	case words == "":
	case speaker != nil:
		r.Show(h, view.NewSpeech(r.State, speaker, words))
	default:
		r.Show(h, game.Narration{Description: words})
	}
}

func showTask(r *Realm, h *game.Hero, q *content.Quest, p state.Progress) {
	r.Show(h, view.NewQuestNews(r.State, h, q, p))
}

// beginStage starts the stage of a quest that has an index.
func beginStage(r *Realm, h *game.Hero, q *content.Quest, index int) {
	stage := &q.Stages[index]
	p := state.Progress{Quest: q.ID, Stage: index, Aim: state.AimOf(stage), IsRepeat: state.Of(h).Quests.IsDone(q.ID)}
	before := state.Of(h).Quests.Active(q.ID)
	if before != nil {
		p.Seconds = before.Seconds
	}
	p.Met = isAtGoal(r, h, stage) && r.MeetsNeeds(h, stage)
	r.SetProgress(h, p)
	supplyParcels(r, h, stage, p)
	news := view.NewQuestNews(r.State, h, q, p)
	news.New = index == 0 || before == nil
	r.Show(h, news)
	// A repeated quest that is met at once is left to a pulse, since quests that lead to each other would otherwise never stop.
	if p.Met && !p.IsRepeat && !r.OverBudget() {
		endStage(r, h, q, p, nil)
	}
}

// endStage tells the end of a hero's stage, and starts the next. The speaker is nil unless the hero ended it by
// talking to a monster.
func endStage(r *Realm, h *game.Hero, q *content.Quest, p state.Progress, speaker *content.MonsterKind) {
	tellStory(r, h, p.StageIn(q).Done, speaker)
	if next := p.StageIndex(q) + 1; next < len(q.Stages) {
		beginStage(r, h, q, next)
	} else {
		finishQuest(r, h, q)
	}
}

func finishQuest(r *Realm, h *game.Hero, q *content.Quest) {
	isRepeat := state.Of(h).Quests.IsDone(q.ID)
	done := state.Progress{Quest: q.ID, Done: true}
	r.SetProgress(h, done)
	r.SaveFirst(h)
	r.Show(h, view.NewQuestNews(r.State, h, q, done))
	gains := view.NewGains(r.State, 0, 0)
	if r.Catalog.Rules.Heroes.HasMoney {
		gains.Coins = q.Reward.Coins
	}
	if r.Catalog.Rules.Advancement != nil {
		gains.Experience = q.Reward.Experience
	}
	if gains.Coins > 0 || gains.Experience > 0 {
		r.Show(h, gains)
	}
	rewards := make([]game.Thing, len(q.Reward.Items))
	for i, kind := range q.Reward.Items {
		rewards[i] = r.NewThing(kind)
		rewards[i].Bound = q.Reward.Bound
	}
	Receive(r, h, rewards...)
	h.Gold += gains.Coins
	GainExperience(r, h, q.Reward.Experience)
	if points := q.Reward.Points; points > 0 {
		state.Of(h).QuestPoints = ruleset.Clamp(state.Of(h).QuestPoints + points)
		r.Note(h, r.Words.Text("quest_points_gained", "n", points))
	}
	GiveTitle(r, h, q.Reward.Title)
	if !isRepeat {
		announceQuest(r, h, q)
	}
	if next := r.Layout.Realm.Quest(q.Next); next != nil && next != q && r.MayStart(h, next) && !r.IsQuestLogFull(h) {
		StartQuest(r, h, next, nil)
	}
}

// supplyParcels gives a hero the things that they must deliver and do not have, as far as their pack can take them.
// Parcels are bound, so that they cannot be sold.
func supplyParcels(r *Realm, h *game.Hero, stage *content.Stage, p state.Progress) {
	if stage.Goal != content.Deliver {
		return
	}
	limit := r.PackLimit()
	if stage.Count > r.PackSize() {
		limit = r.PackSize()
	}
	needed := stage.Count - p.Count - len(state.HeldOfKind(h, stage.Target))
	parcels := make([]game.Thing, max(0, min(needed, limit-len(h.Pack))))
	for i := range parcels {
		parcels[i] = r.NewThing(stage.Target)
		parcels[i].Bound = true
		parcels[i].Parcel = true
	}
	Receive(r, h, parcels...)
}

// isWantedForQuest reports whether a kind of monster is waiting for a kind of item from a hero, or would be if they talked.
func (r *Realm) isWantedForQuest(h *game.Hero, monster, item string) bool {
	wants := func(stage *content.Stage) bool { return stage.Target == item && stage.To == monster }
	for q, p := range r.ActiveQuests(h) {
		if wants(p.StageIn(q)) {
			return true
		}
	}
	wouldWant := func(q *content.Quest) bool { return wants(&q.Stages[0]) && r.MayStart(h, q) }
	return slices.ContainsFunc(r.Layout.Realm.QuestsOf(monster), wouldWant)
}

// DiscussQuests has a hero hand in what they can to a monster, and start any quest that it offers. If neither happens,
// the monster reminds them of their tasks. It reports whether any quest advanced, and whether the monster said
// anything about quests.
func DiscussQuests(r *Realm, h *game.Hero, kind *content.MonsterKind) (hasAdvanced, hasSpoken bool) {
	anyQuest := func(*content.Quest, *content.Stage) bool { return true }
	handedIn := handIn(r, h, kind, anyQuest)
	var started *content.Quest
	switch offer := r.NextOffer(h, kind.ID); {
	case offer == nil, handedIn != nil && state.Of(h).Quests.IsDone(offer.ID):
	case r.IsQuestLogFull(h):
		r.Note(h, r.Words.Text("quest_log_full", "monster", kind.Noun(), "n", state.MaxActiveQuests))
		hasSpoken = true
	default:
		started = offer
		StartQuest(r, h, offer, kind)
		handedIn = append(handedIn, handIn(r, h, kind, anyQuest)...)
	}
	if handedIn == nil && started == nil {
		return false, remind(r, h, kind) || hasSpoken
	}
	shareTalk(r, h, kind, handedIn, started)
	return true, true
}

// handIn advances each of a hero's quests that a monster is waiting for and that a test picks, and returns those quests.
func handIn(r *Realm, h *game.Hero, kind *content.MonsterKind, picks func(*content.Quest, *content.Stage) bool) (all []*content.Quest) {
	for q, p := range r.ActiveQuests(h) {
		stage := p.StageIn(q)
		if all != nil && r.OverBudget() || !r.CanHandIn(h, stage, p, kind.ID) || !picks(q, stage) {
			continue
		}
		all = append(all, q)
		if stage.Goal != content.Talk {
			p.Count += handOver(r, h, stage.Target, stage.Count-p.Count, kind)
		}
		if stage.Goal == content.Talk || p.Count >= stage.Count {
			endStage(r, h, q, p, kind)
		} else {
			r.SetProgress(h, p)
			showTask(r, h, q, p)
		}
	}
	return all
}

// handOver takes up to a number of things of one kind from a hero, parcels first, and returns how many it took.
func handOver(r *Realm, h *game.Hero, kind string, most int, to *content.MonsterKind) int {
	things := state.HeldOfKind(h, kind)
	isParcel := func(t game.Thing) bool { return t.Parcel }
	isOther := func(t game.Thing) bool { return !t.Parcel }
	things = append(slices.DeleteFunc(slices.Clone(things), isOther), slices.DeleteFunc(things, isParcel)...)
	things = things[:max(0, min(most, len(things)))]
	item := r.Catalog.Item(kind).Noun()
	for _, thing := range things {
		if !slices.Contains(h.Pack, thing) {
			r.Note(h, r.Words.Text("quest_take_off", "item", item))
		}
		r.release(Hero(h), thing.ID)
		if contents := state.Contents(thing); len(contents) > 0 {
			r.Note(h, r.Words.Text("quest_empty", "item", item))
			r.addToPack(h, contents...)
		}
	}
	if len(things) > 0 {
		r.Note(h, r.Words.Text("quest_hand_over", "item", item, "n", len(things), "monster", to.Noun()))
	}
	return len(things)
}

// remind tells a hero what a monster is waiting for, and reports whether it is waiting for anything.
func remind(r *Realm, h *game.Hero, kind *content.MonsterKind) (hasSpoken bool) {
	for q, p := range r.ActiveQuests(h) {
		stage := p.StageIn(q)
		isHeldBack := stage.Needs != "" && r.IsReadyToHandIn(h, stage, p, kind.ID)
		isInvolved := isHeldBack || q.Giver == kind.ID || stage.To == kind.ID
		if !isInvolved || r.OverBudget() {
			continue
		}
		hasSpoken = true
		if isHeldBack {
			tellRefusal(r, h, stage, kind)
		}
		if q.Giver == kind.ID {
			supplyParcels(r, h, stage, p)
		}
		showTask(r, h, q, p)
	}
	if r.Catalog.Rules.Advancement == nil {
		return hasSpoken
	}
	for _, q := range r.Layout.Realm.QuestsOf(kind.ID) {
		if !state.Of(h).Quests.IsStarted(q.ID) && q.Level > state.Level(h) && len(q.After) == 0 && !r.OverBudget() {
			r.Note(h, r.Words.Text("quest_at_level", "monster", kind.Noun(), "n", q.Level))
			hasSpoken = true
		}
	}
	return hasSpoken
}
