package realm

import (
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// A Summary is a character as an admin is shown it.
type Summary struct {
	Calling     string         `json:"calling,omitempty"`
	Level       int            `json:"level"`
	Experience  int            `json:"experience"`
	Values      []ValueSummary `json:"values"`
	Coins       int            `json:"coins"`
	Bank        int            `json:"bank"`
	QuestPoints int            `json:"quest_points,omitempty"`
	Room        content.RoomID `json:"room"`
	RoomName    string         `json:"room_name"`
	Equipment   []ThingSummary `json:"equipment"`
	Pack        []ThingSummary `json:"pack"`
	// SetAside has the things that wait for room in the pack, or for their kinds to come back to the realm.
	SetAside []ThingSummary `json:"set_aside,omitempty"`
	Pets     []string       `json:"pets"`
	Quests   []QuestSummary `json:"quests"`
	// Unranked is true if the character has had help from staff.
	Unranked bool `json:"unranked,omitempty"`
}

// A ValueSummary is one of a character's values. Max is 0 if it has no maximum.
type ValueSummary struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
	Max   int    `json:"max,omitempty"`
}

// A ThingSummary is one of a character's things.
type ThingSummary struct {
	Kind     string         `json:"kind"`
	Name     string         `json:"name"`
	Contents []ThingSummary `json:"contents,omitempty"`
}

// A QuestSummary is a quest that a character has started. Task is empty once it is done.
type QuestSummary struct {
	Name string `json:"name"`
	Done bool   `json:"done"`
	Task string `json:"task,omitempty"`
}

// Summarize reads a stored character. It uses a zone of its own, so it may be called from any goroutine.
func Summarize(layout *content.Layout, name string, record []byte) (*Summary, error) {
	character, err := state.DecodeCharacter(record)
	if err != nil {
		return nil, fmt.Errorf("the character's record is damaged: %w", err)
	}
	z := game.New(game.ZoneConfig{Spec: SpecOf(layout.Name), World: layout})
	r := actions.In(z)
	h := z.NewHero(0, name)
	r.LoadCharacter(h, &game.SavedCharacter{Character: character})
	c := state.Of(h)
	summary := &Summary{
		Calling: h.CallingName(), Level: state.Level(h), Experience: h.Experience, Coins: h.Gold, Bank: c.Balance,
		QuestPoints: c.QuestPoints, Room: h.Room, RoomName: r.Room(h.Room).Name,
		Equipment: summarizeThings(r.State, h.Worn), Pack: summarizeThings(r.State, h.Pack),
		SetAside: append(summarizeThings(r.State, c.Overflow), summarizeThings(r.State, c.Missing)...),
		Pets:     []string{}, Quests: []QuestSummary{}, Unranked: !state.MayBeRanked(h),
	}
	for _, v := range z.Catalog.Rules.Values.All {
		value := ValueSummary{Name: v.Name}
		switch {
		case !v.IsOfFighters():
			continue
		case v.ID == ruleset.HealthID:
			value.Value = h.Health
			value.Max = h.MaxHealth
		case v.Show == ruleset.Gauge:
			value.Value = z.ValueOf(h, v)
			value.Max = z.MaxOf(h, v)
		default:
			value.Value = z.ValueOf(h, v)
		}
		summary.Values = append(summary.Values, value)
	}
	for _, pet := range h.Pets {
		summary.Pets = append(summary.Pets, pet.Prototype().Noun().Text)
	}
	for _, p := range c.Quests.All() {
		if q := layout.Realm.Quest(p.Quest); q != nil && p.Done {
			summary.Quests = append(summary.Quests, QuestSummary{Name: q.Name, Done: true})
		} else if q != nil {
			summary.Quests = append(summary.Quests, QuestSummary{Name: q.Name, Task: view.Task(r.State, h, q, p)})
		}
	}
	return summary, nil
}

func summarizeThings(s *state.State, things []game.Thing) []ThingSummary {
	summaries := make([]ThingSummary, len(things))
	for i, t := range things {
		summaries[i] = ThingSummary{Kind: t.Kind, Name: history.NameOf(s, t), Contents: summarizeThings(s, state.Contents(t))}
	}
	return summaries
}
