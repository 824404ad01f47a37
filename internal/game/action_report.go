package game

import (
	"cmp"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
)

// An ActionReport tells of one action in a fight with Tactics, or of one action with an item or a skill.
type ActionReport struct {
	// Act names the phrase that tells of the action. Its key is wording.DeedPrefix and then this word.
	Act  string `json:"act"`
	Who  string `json:"who,omitempty"`
	Whom string `json:"whom,omitempty"`
	// With names the skill, item, exit or money that was involved.
	With   string `json:"with,omitempty"`
	Amount int    `json:"amount,omitempty"`
	// Left is the remaining health of whoever was hurt or healed.
	Left int `json:"health_left,omitempty"`
	// Blocked is true if the victim's defence reduced the damage.
	Blocked bool `json:"blocked,omitempty"`
	Doubled bool `json:"doubled,omitempty"`
	Warded  int  `json:"warded,omitempty"`

	// Colour is the tone for the actor and the target. Bystanders read every action in the plain tone.
	Colour event.Tone `json:"-"`
	// WithGrammar says how the phrase agrees with With.
	WithGrammar content.Grammar `json:"-"`

	who, whom wording.Name
	words     *wording.Catalog
}

// By returns the report with its Who set.
func (e ActionReport) By(who Combatant) ActionReport {
	e.who = who.Noun()
	e.Who = e.who.Text
	return e
}

// On returns the report with its Whom set.
func (e ActionReport) On(whom Combatant) ActionReport {
	e.whom = whom.Noun()
	e.Whom = e.whom.Text
	return e
}

// Using returns the report with its With set to an item.
func (e ActionReport) Using(item *content.Item) ActionReport {
	name := item.Noun()
	e.With = name.Text
	e.WithGrammar = content.Grammar{Gender: name.Gender, Plural: name.Plural}
	return e
}

// Tone implements event.Toned.
func (e ActionReport) Tone(v event.View) event.Tone {
	if v == event.Bystander {
		return event.Plain
	}
	return e.Colour
}

// Size estimates the bytes of the report's text.
func (e ActionReport) Size() int { return len(e.Who) + len(e.Whom) + len(e.With) }

// Text implements event.Event.
func (e ActionReport) Text(v event.View) string {
	who := cmp.Or(e.who, wording.Name{Text: e.Who})
	whom := cmp.Or(e.whom, wording.Name{Text: e.Whom})
	with := wording.Name{Text: e.With, Gender: e.WithGrammar.Gender, Plural: e.WithGrammar.Plural}
	key := wording.DeedPrefix + e.Act
	return e.words.For(v, key, "who", who, "whom", whom, "with", with, "n", e.Amount, "left", e.Left, "how", e.damageNotes())
}

// damageNotes returns the notes that follow an amount of damage, such as " (doubled, braced)".
func (e ActionReport) damageNotes() string {
	var notes []string
	if e.Doubled {
		notes = append(notes, e.words.Text("note_doubled"))
	}
	if e.Blocked && e.whom.IsPlayers {
		notes = append(notes, e.words.Text("note_guarded"))
	} else if e.Blocked {
		notes = append(notes, e.words.Text("note_braced"))
	}
	if e.Warded > 0 {
		notes = append(notes, e.words.Text("note_warded", "n", e.Warded))
	}
	if notes == nil {
		return ""
	}
	return " (" + strings.Join(notes, ", ") + ")"
}

// ShowAction shows an action to everyone in a room. The actor and the target are nil unless they are heroes, and then they become
// the report's Who and Whom.
func (z *Zone) ShowAction(room content.RoomID, actor, target *Hero, report ActionReport) {
	report.words = z.Words
	if actor != nil {
		report = report.By(actor)
	}
	if target != nil {
		report = report.On(target)
	}
	// Converting once saves an allocation for each view.
	var e event.Event = report
	if actor != nil {
		z.Show(actor, e)
	}
	if target != nil {
		z.ShowAs(target, event.Target, e)
	}
	z.ShowBystanders(room, e, actor, target)
}

// Sentence capitalises text that starts with one of the game's own words. It leaves a hero's name as the player wrote it.
func Sentence(words string) string {
	for _, start := range [...]string{"the ", "you ", "your ", "poison "} {
		if strings.HasPrefix(words, start) {
			return strings.ToUpper(words[:1]) + words[1:]
		}
	}
	return words
}
