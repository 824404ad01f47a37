package history

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// Progress is what a character has that cannot pass to anyone else. It is saved in two parts, because the larger changes seldom.
type Progress struct {
	Growth *Growth `json:"growth,omitempty"`
	Story  *Story  `json:"story,omitempty"`
}

// Growth is a character's calling and level, with what those have brought.
type Growth struct {
	Calling     string         `json:"calling,omitempty"`
	GearCalling string         `json:"gear_calling,omitempty"`
	Remainders  map[string]int `json:"calling_remainders,omitempty"`
	Level       int            `json:"level"`
	Experience  int            `json:"experience,omitempty"`
	Lessons     int            `json:"lessons,omitempty"`
	// Values leaves out the values that come and go by themselves, such as breath and hunger.
	Values map[string]int `json:"values,omitempty"`
	Taught map[string]int `json:"taught,omitempty"`
}

// A Story is what quests and scripts remember of a character.
type Story struct {
	Quests []state.Progress `json:"quests,omitempty"`
	Points int              `json:"points,omitempty"`
	Flags  state.Flags      `json:"flags,omitempty"`
	Memory *dg.Memory       `json:"memory,omitempty"`
	Titles []string         `json:"titles,omitempty"`
	Scores []state.Score    `json:"scores,omitempty"`
}

func isLasting(v *ruleset.Value) bool { return !v.Refills && v.IsStored() && v.Regain.IsEmpty() }

func growthOf(s *state.State, h *game.Hero) *Growth {
	c := state.Of(h)
	g := &Growth{
		Calling: h.Calling, GearCalling: c.GearCalling, Remainders: c.CallingRemainders, Level: state.Level(h),
		Experience: h.Experience, Lessons: c.Lessons, Values: make(map[string]int), Taught: h.Stats.Taught(),
	}
	for _, v := range s.Catalog.Rules.Values.All {
		if isLasting(v) {
			g.Values[v.ID] = h.Stats.Stored(v)
		}
	}
	return g
}

func storyOf(h *game.Hero) Story {
	c := state.Of(h)
	return Story{Quests: c.Quests.All(), Points: c.QuestPoints, Flags: c.Flags, Memory: c.Memory, Titles: c.Titles.Earned, Scores: c.Scores}
}

// A progressMark is a hero's progress at one moment. Comparing it with the hero allocates nothing.
type progressMark struct {
	growth *Growth
	stats  ruleset.Stats
	story  Story
}

func markProgress(s *state.State, h *game.Hero) progressMark {
	return progressMark{growth: growthOf(s, h), stats: h.Stats, story: storyOf(h)}
}

// advance moves the mark to the hero's present progress. It returns the parts that have changed, as they were.
func (m *progressMark) advance(s *state.State, h *game.Hero) (before Progress, notes []string) {
	if m.mayHaveGrown(h) {
		now := growthOf(s, h)
		notes = m.growth.differences(s, now)
		if notes != nil {
			before.Growth = m.growth
		}
		m.growth = now
	}
	m.stats = h.Stats
	now := storyOf(h)
	if differences := m.story.differences(s, &now); differences != nil {
		before.Story = new(m.story)
		notes = append(notes, differences...)
	}
	m.story = now
	return before, notes
}

func (m *progressMark) mayHaveGrown(h *game.Hero) bool {
	g := m.growth
	isOther := g.Experience != h.Experience || g.Level != state.Level(h) || g.Calling != h.Calling || g.Lessons != state.Of(h).Lessons
	return isOther || !m.stats.HasSame(&h.Stats, isLasting)
}

func (g *Growth) differences(s *state.State, now *Growth) (notes []string) {
	if g.Experience != now.Experience {
		notes = append(notes, fmt.Sprintf("%+d experience", now.Experience-g.Experience))
	}
	notes = appendFromTo(notes, "level", g.Level, now.Level)
	notes = appendFromTo(notes, "calling", g.Calling, now.Calling)
	notes = appendFromTo(notes, "lessons", g.Lessons, now.Lessons)
	for _, v := range s.Catalog.Rules.Values.All {
		if old, isKnown := g.Values[v.ID]; isKnown && isLasting(v) {
			notes = appendFromTo(notes, v.Name, old, now.Values[v.ID])
		}
	}
	if !maps.Equal(g.Taught, now.Taught) {
		notes = append(notes, "skills")
	}
	return notes
}

func appendFromTo[T comparable](notes []string, name string, from, to T) []string {
	if from == to {
		return notes
	}
	return append(notes, fmt.Sprintf("%s %v to %v", name, from, to))
}

func (old *Story) differences(s *state.State, now *Story) (notes []string) {
	if !isSameList(old.Quests, now.Quests) {
		notes = questDifferences(s, old.Quests, now.Quests)
	}
	notes = appendFromTo(notes, "quest points", old.Points, now.Points)
	hasSameFlags := isSameList(old.Flags, now.Flags) || slices.Equal(old.Flags, now.Flags)
	if !hasSameFlags || old.Memory != now.Memory && !isSameMemory(old.Memory.Value(), now.Memory.Value()) {
		notes = append(notes, "flags")
	}
	if !isSameList(old.Titles, now.Titles) && !slices.Equal(old.Titles, now.Titles) {
		notes = append(notes, "titles")
	}
	if !slices.Equal(old.Scores, now.Scores) {
		notes = append(notes, "scores")
	}
	return notes
}

func isSameMemory(a, b dg.Memory) bool {
	return slices.Equal(a.Variables, b.Variables) && slices.Equal(a.Triggers, b.Triggers)
}

// questDifferences ignores the clocks of quests, which would otherwise make a change at every pulse.
func questDifferences(s *state.State, old, now []state.Progress) (notes []string) {
	note := func(id, what string) {
		if q := s.Layout.Realm.Quest(id); q != nil {
			id = q.Name
		}
		notes = append(notes, "quest "+id+" "+what)
	}
	earlier := make(map[string]state.Progress, len(old))
	for _, p := range old {
		earlier[p.Quest] = p
	}
	for _, p := range now {
		was, isKnown := earlier[p.Quest]
		delete(earlier, p.Quest)
		was.Seconds = p.Seconds
		was.Respawns = p.Respawns
		switch {
		case was == p:
		case p.Done:
			note(p.Quest, "finished")
		case !isKnown:
			note(p.Quest, "begun")
		default:
			note(p.Quest, fmt.Sprint("at stage ", p.Stage+1))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(earlier)) {
		note(id, "no longer begun")
	}
	return notes
}

// progressBefore returns a character's progress before some changes. A part that none of them changed is nil.
func progressBefore(changes []*Change) (p Progress) {
	for _, c := range changes {
		p.Growth = cmp.Or(p.Growth, c.Before.Growth)
		p.Story = cmp.Or(p.Story, c.Before.Story)
	}
	return p
}

// Restore gives a hero the parts of the progress that are not nil. The hero must then be recalculated.
func (p Progress) Restore(h *game.Hero) {
	c := state.Of(h)
	if g := p.Growth; g != nil {
		h.Calling = g.Calling
		h.Level = g.Level - 1
		h.Experience = g.Experience
		c.GearCalling = g.GearCalling
		c.CallingRemainders = g.Remainders
		c.Lessons = g.Lessons
		saved := h.Stats.Export()
		maps.Copy(saved.Values, g.Values)
		saved.Taught = g.Taught
		h.Stats = ruleset.FromSaved(saved)
	}
	if story := p.Story; story != nil {
		c.Quests = state.NewQuestLog(story.Quests)
		c.QuestPoints = story.Points
		c.Flags = story.Flags
		c.Memory = story.Memory
		c.Titles.Earned = story.Titles
		c.Scores = story.Scores
	}
}

func (p Progress) bytes() (n int) {
	if g := p.Growth; g != nil {
		n += 60 + 16*(len(g.Values)+len(g.Taught))
	}
	if story := p.Story; story != nil {
		n += 50*len(story.Quests) + 2*story.Flags.Size() + memoryBytes(story.Memory) + 40*(len(story.Titles)+len(story.Scores))
	}
	return n
}

func memoryBytes(m *dg.Memory) int { return 2 * m.Value().Variables.Size() }
