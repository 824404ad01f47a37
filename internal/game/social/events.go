package social

import (
	"catacomb/internal/content/socials"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
)

func init() {
	event.Register[Said](event.Type{Name: "say", Tone: event.Speech, Reach: event.Present, Talk: true})
	event.Register[Emoted](event.Type{Name: "emote", Tone: event.Speech, Reach: event.Present, Talk: true})
	event.Register[Gestured](event.Type{Name: "social", Tone: event.Speech, Reach: event.Present, Talk: true})
	event.Register[Whispered](event.Type{Name: "whisper", Tone: event.Omen, Reach: event.Present, Talk: true})
	event.Register[Following](event.Type{Name: "follow", Reach: event.Present})
	event.Register[GroupSaid](event.Type{Name: "gsay", Tone: event.Speech, Reach: event.Present, Talk: true})
}

// Said tells a room what a hero has said.
type Said struct {
	Talker string `json:"talker"`
	Words  string `json:"words"`

	language *wording.Catalog
}

func (e Said) In(words *wording.Catalog) event.Event {
	e.language = words
	return e
}

func (e Said) Speaker() string { return e.Talker }

func (e Said) Text(v event.View) string {
	return e.language.For(v, "server_say", "who", e.Talker, "words", e.Words)
}

// Emoted tells a room what a hero has acted out. Its text starts with a star, so that a player cannot forge the game's own lines.
type Emoted struct {
	Talker string `json:"talker"`
	Words  string `json:"words"`
}

func (e Emoted) Speaker() string        { return e.Talker }
func (e Emoted) Text(event.View) string { return "* " + e.Talker + " " + e.Words }

// Gestured tells a room that a hero has used a social, such as bow.
type Gestured struct {
	Talker string `json:"talker"`
	Social string `json:"social"`
	Target string `json:"target,omitempty"`

	language *wording.Catalog
}

func (e Gestured) In(words *wording.Catalog) event.Event {
	e.language = words
	return e
}

func (e Gestured) Speaker() string { return e.Talker }

// Text starts what others read with a star, like an emote, because a builder could name a monster so as to forge a line.
func (e Gestured) Text(v event.View) string {
	line := e.language.For(v, socials.KeyPrefix+e.Social, "who", e.Talker, "whom", e.Target)
	if v == event.Actor {
		return line
	}
	return "* " + line
}

// Whispered tells one hero what another has whispered to them.
type Whispered struct {
	Talker   string `json:"talker"`
	Listener string `json:"listener"`
	Words    string `json:"words"`

	language *wording.Catalog
}

func (e Whispered) In(words *wording.Catalog) event.Event {
	e.language = words
	return e
}

func (e Whispered) Speaker() string { return e.Talker }

func (e Whispered) Text(v event.View) string {
	return e.language.For(v, "server_whisper", "who", e.Talker, "whom", e.Listener, "words", e.Words)
}

// Following tells that a hero has started or stopped following a leader.
type Following struct {
	Hero   string `json:"hero"`
	Leader string `json:"leader"`
	Stops  bool   `json:"stops,omitempty"`

	language *wording.Catalog
}

func (e Following) In(words *wording.Catalog) event.Event {
	e.language = words
	return e
}

// Speaker makes the event count as talk, so that a leader can ignore a hero who follows and unfollows to pester them.
func (e Following) Speaker() string { return e.Hero }

func (e Following) Text(v event.View) string {
	if e.Stops {
		return e.language.For(v, "server_unfollow", "who", e.Hero, "leader", e.Leader)
	}
	return e.language.For(v, "server_follow", "who", e.Hero, "leader", e.Leader)
}

// GroupSaid tells a group what one of its members has said.
type GroupSaid struct {
	Talker string `json:"talker"`
	Words  string `json:"words"`

	language *wording.Catalog
}

func (e GroupSaid) In(words *wording.Catalog) event.Event {
	e.language = words
	return e
}

func (e GroupSaid) Speaker() string { return e.Talker }

func (e GroupSaid) Text(v event.View) string {
	return e.language.For(v, "server_group_say", "who", e.Talker, "words", e.Words)
}
