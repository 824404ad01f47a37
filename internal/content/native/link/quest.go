package link

import (
	"cmp"
	"fmt"
	"unicode/utf8"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
)

func (l linker) addQuest(entry *format.Entry[format.Quest]) {
	q := &entry.Value
	quest := &content.Quest{
		ID: l.idOf(questKind, entry.Key), Name: cmp.Or(string(q.Name), format.TitleOf(entry.Key)),
		Giver: l.id(monsterKind, l.area, q.Giver), Lead: string(q.Lead), Offer: string(q.Offer), Level: q.Level,
		MostLevel: q.MostLevel, Requires: l.id(itemKind, l.area, q.Requires), Next: l.id(questKind, l.area, q.Next), Seconds: q.Seconds,
		Repeatable: q.Repeatable, Exclusive: q.Exclusive, Abandoned: string(q.Abandoned), Penalty: q.Penalty,
		Announce: string(q.Announce),
		Reward: content.Reward{
			Coins: q.Reward.Coins, Experience: q.Reward.Experience, Points: q.Reward.Points, Bound: q.Reward.Bound,
			Title: string(q.Reward.Title),
		},
	}
	checkLength(l.at(entry.Line), "reward.title", quest.Reward.Title, content.MaxTitleLength)
	checkLength(l.at(entry.Line), "announce", quest.Announce, content.MaxNewsLength)
	l.checkLevel(q.Level, entry.Key, l.at(entry.Line))
	for _, ref := range q.After {
		quest.After = append(quest.After, l.id(questKind, l.area, ref))
	}
	for _, ref := range q.Reward.Items {
		if item := l.givenItem(ref); item != nil {
			quest.Reward.Items = append(quest.Reward.Items, item.ID)
		}
	}
	var written []decode.Position
	for i := range q.Stages {
		stage := &q.Stages[i]
		quest.Stages = append(quest.Stages, l.stage(stage, quest.Giver))
		written = append(written, l.at(stage.Line()))
	}
	l.Quests = append(l.Quests, quest)
	l.stagePositions = append(l.stagePositions, written)
}

func checkLength(at decode.Position, key, words string, most int) {
	if length := utf8.RuneCountInString(words); length > most {
		at.Fail(fmt.Sprintf("%s is %d characters long, and the most is %d", key, length, most), "shorten it")
	}
}

func (l linker) stage(s *format.Stage, giver string) content.Stage {
	at := l.at(s.Line())
	stage := content.Stage{Count: cmp.Or(s.Count, 1), Task: string(s.Task), Done: string(s.Done)}
	stage.Monster = l.id(monsterKind, l.area, s.Monster)
	for _, hint := range s.Hint {
		if hint != "" {
			stage.Hints = append(stage.Hints, string(hint))
		}
	}
	if s.Flag != "" {
		stage.Goal = content.Flag
		stage.Target = string(s.Flag)
	}
	for _, goal := range []struct {
		content.Goal
		target format.Ref
		kind   kind
	}{
		{content.Slay, s.Slay, monsterKind}, {content.Fetch, s.Fetch, itemKind}, {content.Deliver, s.Deliver, itemKind},
		{content.Visit, s.Visit, roomKind}, {content.Talk, s.Talk, monsterKind}, {content.Get, s.Get, itemKind},
		{content.Find, s.Find, monsterKind}, {content.Rescue, s.Rescue, monsterKind}, {content.Clear, s.Clear, roomKind},
	} {
		switch {
		case goal.target == format.Ref{}:
		case stage.Goal != "":
			at.Fail("the stage has both "+string(stage.Goal)+" and "+string(goal.Goal), "give each a [[quest.ID.stage]] of its own")
		case goal.Goal == content.Deliver:
			stage.Goal = goal.Goal
			if item := l.givenItem(goal.target); item != nil {
				stage.Target = item.ID
			}
		default:
			stage.Goal = goal.Goal
			stage.Target = l.id(goal.kind, l.area, goal.target)
		}
	}
	l.setRecipient(&stage, s, giver)
	l.setNeeds(&stage, s)
	isUncounted := stage.Goal != "" && stage.Goal != content.Slay && goalActions[stage.Goal] != hold
	if stage.Count > 1 && isUncounted {
		at.Warn("count is ignored unless the goal is slay, get, fetch or deliver", "remove it")
		stage.Count = 1
	}
	return stage
}

func (l linker) setNeeds(stage *content.Stage, s *format.Stage) {
	at := l.at(s.Line())
	stage.Needs = string(s.Needs)
	stage.Refusal = string(s.Refusal)
	switch {
	case stage.Needs != "":
		rules.CheckFormula(l.Rules, decode.Text{Position: at, Source: stage.Needs, Key: "needs"})
		rules.CheckText(l.Rules, decode.Text{Position: at, Source: stage.Refusal, Key: "refusal"})
	case stage.Refusal != "":
		at.Warn("refusal is never told, since the stage has no needs", `add needs = "..."`)
	}
}

// setRecipient chooses the monster who takes the item of a fetch or deliver stage. It also reports a stage with no goal.
func (l linker) setRecipient(stage *content.Stage, s *format.Stage, giver string) {
	at := l.at(s.Line())
	hasTo := s.To != format.Ref{}
	switch {
	case stage.Goal == "" && l.area.IsComplete:
		at.Fail("the stage has no goal", "add slay, fetch, deliver, visit, talk or flag")
	case stage.Goal == content.Deliver && !hasTo && l.area.IsComplete:
		at.Fail("the stage does not say whom to deliver to", `add to = "some-monster"`)
	case stage.Goal == content.Fetch && !hasTo:
		stage.To = giver
	case stage.Goal == content.Fetch, stage.Goal == content.Deliver:
		stage.To = l.id(monsterKind, l.area, s.To)
	case hasTo:
		l.at(s.To.Line).Warn("to is ignored unless the goal is fetch or deliver", "remove it, or add a talk stage")
	}
}
