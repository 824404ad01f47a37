package convert

import (
	"cmp"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/native/rules"
)

// A quest is a quest's record, together with the quest that is made from it, or nil if that could not be.
type quest struct {
	*diku.Quest
	origin
	made *content.Quest
}

// These are the limits that realm files put on a quest's numbers.
const (
	maxQuestLevel   = 200
	maxQuestCount   = 1000
	maxQuestSeconds = 10_000_000
)

func (b *builder) makeQuests(parts []*diku.Part) (made []*content.Quest) {
	quests := collect(b, parts, "quest",
		func(p *diku.Part) []diku.Quest { return p.Quests },
		func(q *diku.Quest) diku.Record { return q.Record },
		func(q *diku.Quest, o origin) quest { return quest{Quest: q, origin: o} })
	for i := range quests.all {
		q := &quests.all[i]
		q.made = b.makeQuest(q)
		if q.made == nil {
			q.log.Omit("quests that name something missing", q.Line, "quest "+strconv.Itoa(q.Vnum))
		}
	}
	for _, q := range quests.all {
		if q.made == nil {
			continue
		}
		if previous := quests.get(q.Previous); previous != nil && previous.made != nil {
			q.made.After = []string{previous.id}
		}
		if next := quests.get(q.Next); next != nil && next.made != nil {
			q.made.Next = next.id
		}
		made = append(made, q.made)
	}
	return made
}

func (b *builder) makeQuest(q *quest) *content.Quest {
	stage := b.stageOf(q)
	made := &content.Quest{
		ID: q.id, Name: cmp.Or(q.Name, q.Summary, "Quest "+strconv.Itoa(q.Vnum)), Giver: b.monsterID(q.Master), Offer: q.Joining,
		Level: clamp(q.Levels[0], 0, maxQuestLevel), MostLevel: clamp(q.Levels[1], 0, maxQuestLevel), Requires: b.objectID(q.Required),
		Seconds:    clamp(q.Ticks*rules.Classic(b.base).Clock.SecondsPerHour, 0, maxQuestSeconds),
		Repeatable: q.Repeatable, Exclusive: true, Abandoned: q.Abandoning, Penalty: clamp(q.Penalty, 0, maxWorth),
		Stages: []content.Stage{stage},
		Reward: content.Reward{
			Coins: clamp(q.Gold, 0, maxWorth), Experience: clamp(q.Experience, 0, maxWorth), Points: clamp(q.Points, 0, maxWorth),
		},
	}
	if prize := b.objectID(q.Prize); prize != "" {
		made.Reward.Items = []string{prize}
	}
	if made.Giver == "" || stage.Target == "" || stage.Goal == content.Fetch && stage.To == "" || q.Required > 0 && made.Requires == "" {
		return nil
	}
	return made
}

var goals = map[diku.Goal]content.Goal{
	diku.GetObject: content.Get, diku.ReachRoom: content.Visit, diku.FindMonster: content.Find, diku.KillMonster: content.Slay,
	diku.SaveMonster: content.Rescue, diku.ReturnObject: content.Fetch, diku.ClearRoom: content.Clear,
}

// stageOf returns a quest's only stage. It has no Target if the goal is unknown, or if what that names is missing.
func (b *builder) stageOf(q *quest) content.Stage {
	stage := content.Stage{Goal: goals[q.Goal], Count: 1, Done: q.Finishing}
	switch stage.Goal {
	case content.Get, content.Fetch:
		stage.Target = b.objectID(q.Target)
	case content.Find, content.Slay, content.Rescue:
		stage.Target = b.monsterID(q.Target)
	case content.Visit, content.Clear:
		if r := b.rooms.get(q.Target); r != nil {
			stage.Target = r.id
		}
	}
	if stage.Goal == content.Get || stage.Goal == content.Fetch || stage.Goal == content.Slay {
		stage.Count = clamp(q.Quantity, 1, maxQuestCount)
	}
	if stage.Goal == content.Fetch {
		stage.To = b.monsterID(q.Recipient)
	}
	return stage
}

// monsterID returns the ID of the monster with a vnum, or "" if there is none.
func (b *builder) monsterID(vnum int) string {
	if m := b.monsters.get(vnum); m != nil {
		return m.id
	}
	return ""
}
