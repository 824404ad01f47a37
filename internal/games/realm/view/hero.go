package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// This file shows a hero's own numbers, whichever of them the rules have.

// Rank returns the name of a hero's level, or "" if the rules give it none.
func Rank(s *state.State, h *game.Hero) string {
	advancement := s.Catalog.Rules.Advancement
	if advancement == nil || len(advancement.Ranks) == 0 {
		return ""
	}
	return advancement.Ranks[min(h.Level, len(advancement.Ranks)-1)]
}

func describeHero(s *state.State, h *game.Hero, status *game.Status) {
	status.Sheet.Level = state.Level(h)
	if s.Catalog.Rules.Advancement != nil {
		status.Sheet.Experience = h.Experience
		status.Sheet.LastLevel = h.ExperienceFor(state.Level(h))
		status.Sheet.NextLevel = state.NextLevelAt(h)
	}
	status.Facts = appendFacts(status.Facts, s, h)
	if condition := h.DescribeEffects(); condition != "" {
		status.Facts = append(status.Facts, game.Fact{Label: s.Words.Text("fact_now"), Value: condition, Tone: event.Alert, Apart: true})
	} else if h.Resting {
		status.Facts = append(status.Facts, game.Fact{Label: s.Words.Text("fact_now"), Value: s.Words.Text("fact_resting"), Apart: true})
	}
}

func appendFacts(facts []game.Fact, s *state.State, h *game.Hero) []game.Fact {
	rules := s.Catalog.Rules
	if rank := Rank(s, h); rank != "" {
		facts = append(facts, game.Fact{Label: s.Words.Text("fact_rank"), Value: rank})
	} else if rules.Advancement != nil {
		facts = append(facts, game.Figure(s.Words.Text("fact_level"), state.Level(h), event.Plain).WithID(game.LevelFactID))
	}
	if rules.Heroes.HasMoney {
		facts = append(facts, game.Figure(text.Capitalize(s.Words.Text("money_many")), h.Gold, event.Treasure).WithID(game.MoneyFactID))
	}
	return appendOwnFacts(facts, s, h)
}

// appendOwnFacts appends the facts that the realm's own rules add: their values and their clock.
func appendOwnFacts(facts []game.Fact, s *state.State, h *game.Hero) []game.Fact {
	facts = s.AppendValueFacts(facts, h, ruleset.Figure)
	if s.Catalog.Rules.Clock != nil {
		facts = append(facts, game.Fact{Label: s.Words.Text("fact_time"), Value: TimeOfDay(s, "fact_time_value")})
	}
	return facts
}

// TimeOfDay renders a phrase that tells the time by the realm's clock.
func TimeOfDay(s *state.State, key string) string {
	day, hour := s.Time()
	return s.Words.Text(key, "day", day, "hour", hour, "time", fmt.Sprintf("%02d:00", hour), "night", s.IsNight())
}

// Question returns the prompt that ends a hero's turn outside a fight. It is worded again only when something in it has changed.
func Question(s *state.State, h *game.Hero) string {
	values := s.Catalog.Rules.Values.All
	numbers := make([]int, 0, 8)
	hasLabels := false
	for _, v := range values {
		if v.InPrompt {
			numbers = append(numbers, s.ValueOf(h, v), s.MaxOf(h, v))
			hasLabels = hasLabels || !v.Labels.IsEmpty()
		}
	}
	last := &state.Of(h).ShownPrompt
	if last.Text != "" && last.Edition == s.Edition && !hasLabels && slices.Equal(last.Numbers, numbers) {
		return last.Text
	}
	parts := make([]string, 0, 8)
	for _, v := range values {
		if v.InPrompt {
			parts = append(parts, describeValue(s, h, v, "prompt_value"))
		}
	}
	parts = append(parts, s.Words.Text("prompt"))
	*last = state.ShownPrompt{Text: strings.Join(parts, " "), Numbers: append(last.Numbers[:0], numbers...), Edition: s.Edition}
	return last.Text
}

// describeValue renders a phrase about one of a hero's values. Its amount is "3 of 5", or else a number or a label.
func describeValue(s *state.State, h *game.Hero, v *ruleset.Value, key string) string {
	var amount string
	switch {
	case !v.Labels.IsEmpty():
		amount = s.Render(v.Labels, s.Context(h, nil))
	case v.Max.IsEmpty():
		amount = strconv.Itoa(s.ValueOf(h, v))
	default:
		amount = s.Words.Text("amount_of_most", "n", s.ValueOf(h, v), "most", s.MaxOf(h, v))
	}
	return s.Words.Text(key, "value", v.Name, "amount", amount)
}

// Vitals lists a hero's gauges in a phrase. It returns "" if the rules have none.
func Vitals(s *state.State, h *game.Hero) string {
	var gauges []string
	for _, v := range s.Catalog.Rules.Values.All {
		if v.Show == ruleset.Gauge {
			gauges = append(gauges, describeValue(s, h, v, "score_value"))
		}
	}
	if last := len(gauges) - 1; last > 0 {
		gauges[last] = s.Words.Text("and") + " " + gauges[last]
	}
	return text.Capitalize(strings.Join(gauges, ", "))
}

// Score returns all that a hero has to show for their time in the realm.
func Score(s *state.State, h *game.Hero) game.Listing {
	rules := s.Catalog.Rules
	var lines []string
	if vitals := Vitals(s, h); vitals != "" {
		lines = append(lines, vitals)
	}
	level := 0
	if rules.Advancement != nil {
		level = state.Level(h)
		more := max(0, state.NextLevelAt(h)-h.Experience)
		lines = append(lines, s.Words.Text("score_experience", "n", h.Experience, "more", more, "level", level+1))
	}
	if rules.Heroes.HasMoney {
		lines = append(lines, s.Words.Text("score_money", "n", h.Gold))
	}
	if balance := state.Of(h).Balance; balance > 0 {
		lines = append(lines, s.Words.Text("score_balance", "n", balance))
	}
	if points := state.Of(h).QuestPoints; points > 0 {
		lines = append(lines, s.Words.Text("quest_points", "n", points))
	}
	const factsPerLine = 6
	for facts := range slices.Chunk(s.AppendValueFacts(nil, h, ruleset.InScore), factsPerLine) {
		var parts []string
		for _, fact := range facts {
			parts = append(parts, fact.Label+" "+fact.Value)
		}
		lines = append(lines, strings.Join(parts, ", "))
	}
	for _, fact := range appendOwnFacts(nil, s, h) {
		lines = append(lines, fact.Label+": "+fact.Value)
	}
	if condition := h.DescribeEffects(); condition != "" && !state.IsFighting(h) {
		lines = append(lines, s.Words.Text("fact_now")+": "+condition)
	}
	lines = append(lines, describeDeeds(s, h))
	if h.Unseen {
		lines = append(lines, s.Words.Text("staff_unseen"))
	}
	if !state.MayBeRanked(h) {
		lines = append(lines, s.Words.Text("staff_unranked"))
	}
	for i := range lines {
		lines[i] = "  " + lines[i]
	}
	heading := s.Words.Text("score_heading", "hero", h.Noun(), "level", level, "rank", Rank(s, h),
		"calling", h.CallingName(), "vowel", gear.StartsWithVowel(h.CallingName()), "realm", s.Layout.Title)
	return game.Listing{Heading: heading, Lines: lines}
}

func describeDeeds(s *state.State, h *game.Hero) string {
	c := state.Of(h)
	finished := 0
	for _, p := range c.Quests.All() {
		if p.Done {
			finished++
		}
	}
	hasFights := s.Catalog.Rules.Fights != nil
	return s.Words.Text("score_deeds", "rooms", len(c.Seen), "fights", hasFights, "kills", h.Kills, "quests", finished)
}
