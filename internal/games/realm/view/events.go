package view

import (
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/state"
)

func init() {
	event.Register[Welcome](event.Type{Name: "realm", BuilderText: true})
	event.Register[Place](event.Type{Name: "place", BuilderText: true})
	event.Register[MonsterList](event.Type{Name: "folk", Tone: event.Omen, BuilderText: true})
	event.Register[Things](event.Type{Name: "things", Tone: event.Treasure, BuilderText: true})
	event.Register[ExitList](event.Type{Name: "doorways"})
	event.Register[Note](event.Type{Name: "note", BuilderText: true})
	event.Register[Ambient](event.Type{Name: "stir", Reach: event.Movement, BuilderText: true})
	event.Register[Threat](event.Type{Name: "threat", Tone: event.Danger, BuilderText: true})
	event.Register[Act](event.Type{Name: "act", BuilderText: true})
	event.Register[Speech](event.Type{Name: "speech", Tone: event.Strong, BuilderText: true})
	event.Register[Topics](event.Type{Name: "topics", Tone: event.Quiet, BuilderText: true})
	event.Register[Wares](event.Type{Name: "wares", BuilderText: true})
	event.Register[Gains](event.Type{Name: "spoils", Tone: event.Treasure, BuilderText: true})
	event.Register[Levelled](event.Type{Name: "level", Tone: event.Triumph, BuilderText: true})
	event.Register[QuestNews](event.Type{Name: "quest", Tone: event.Triumph, BuilderText: true})
	event.Register[Death](event.Type{Name: "slain", Tone: event.Danger, BuilderText: true})
	event.Register[Narration](event.Type{Name: "narration", BuilderText: true})
	event.Register[Areas](event.Type{Name: "areas", BuilderText: true})
	event.Register[Surroundings](event.Type{Name: "surroundings", Reach: event.Present, BuilderText: true})
	event.Register[Edited](event.Type{Name: "edited", Tone: event.Quiet, BuilderText: true})
	event.Register[BuilderNote](event.Type{Name: "building", Tone: event.Quiet, BuilderText: true})
}

// A Welcome greets a hero on their first visit to a realm.
type Welcome struct {
	Title string `json:"title"`
	Words string `json:"words,omitempty"`
	// Calling is empty if the hero has none.
	Calling string `json:"calling"`

	hero      wording.Name
	hasChoice bool
	words     *wording.Catalog
}

// NewWelcome returns the welcome for a hero.
func NewWelcome(s *state.State, h *game.Hero) Welcome {
	return Welcome{
		Title: s.Layout.Title, Words: s.Prose(h, s.Layout.Realm.Welcome), Calling: h.CallingName(),
		hero: h.Noun(), hasChoice: len(s.Catalog.Rules.Callings.All) > 1, words: s.Words,
	}
}

func (e Welcome) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Welcome) Blocks(event.View) []event.Block {
	blocks := []event.Block{event.Heading(e.words.Text("welcome", "realm", e.Title, "hero", e.hero))}
	if e.Words != "" {
		blocks = append(blocks, event.Prose(e.Words))
	}
	if e.hasChoice {
		line := e.words.Text("welcome_calling", "calling", e.Calling, "vowel", gear.StartsWithVowel(e.Calling), "hero", e.hero)
		blocks = append(blocks, event.Lines(line, event.Choices(e.words.CommandWord("calling"))...))
	}
	return blocks
}

// A Place shows a room. It has no Description when the hero only passes through on a walk.
type Place struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
}

func (e Place) Text(v event.View) string { return event.JoinParts(e.Parts(v)) }

func (e Place) Parts(event.View) (first, second event.Block) {
	if e.Description != "" {
		second = event.Prose(e.Description)
	}
	return event.Heading(e.Name), second
}

// MonsterList lists the monsters in a room.
type MonsterList struct {
	Lines []string `json:"lines"`
}

func (e MonsterList) Text(event.View) string { return strings.Join(e.Lines, "\n") }

// Things lists the items on a floor, or tells of one that has just been dropped or received.
type Things struct {
	Lines []string `json:"lines"`
}

func (e Things) Text(event.View) string { return strings.Join(e.Lines, "\n") }

// ExitList lists the exits of a room.
type ExitList struct {
	Ways []game.ExitView `json:"ways"`

	words *wording.Catalog
}

// NewExitList returns the list of the exits that a hero can see.
func NewExitList(s *state.State, h *game.Hero, room *state.Room) ExitList {
	return ExitList{Ways: Exits(s, h, room), words: s.Words}
}

func (e ExitList) Text(event.View) string {
	if len(e.Ways) == 0 {
		return e.words.Text("exits_none")
	}
	ways := make([]string, 0, 12)
	for i, way := range e.Ways {
		ways = append(ways, WayWord(e.words, way.Direction))
		if way.Door != "" {
			ways[i] += " (" + way.Door + ")"
		}
	}
	return e.words.Text("exits_line", "ways", strings.Join(ways, ", "))
}

// A Note is a plain line for one hero.
type Note struct {
	Words string `json:"words"`
}

func (e Note) Text(event.View) string { return e.Words }

// An Ambient tells of something that no hero in the room did, such as a monster wandering in.
type Ambient struct {
	Words string `json:"words"`
}

func (e Ambient) Text(event.View) string { return e.Words }

// A Threat tells a hero of an attack or of harm.
type Threat struct {
	Words string `json:"words"`
}

func (e Threat) Text(event.View) string { return e.Words }

// An Act is something that a hero or a monster does in sight of others.
type Act struct {
	Hero string `json:"hero"`
	// ForActor is the line that the actor is told.
	ForActor string `json:"own"`
	// ForOthers is what others are told after the actor's name.
	ForOthers string `json:"seen"`

	// line is all that others are told. A phrase need not start with the actor's name.
	line string
}

// NewAct renders a phrase that has a form for the actor and one for others. The first two arguments must be
// "who" and the actor's wording.Name.
func NewAct(words *wording.Catalog, key string, args ...any) Act {
	who := args[1].(wording.Name)
	act := Act{Hero: The(words, who), ForActor: words.For(event.Actor, key, args...), line: words.For(event.Bystander, key, args...)}
	act.ForOthers = strings.TrimPrefix(act.line, act.Hero+" ")
	return act
}

func (e Act) Text(v event.View) string {
	switch {
	case v == event.Actor:
		return e.ForActor
	case e.line != "":
		return e.line
	}
	return e.Hero + " " + e.ForOthers
}

// Speech is what a monster says. Its quotation marks set it apart from what a player says.
type Speech struct {
	Who   string `json:"who"`
	Words string `json:"words"`

	speaker wording.Name
	words   *wording.Catalog
}

// NewSpeech returns the event for something that a monster says.
func NewSpeech(s *state.State, kind *content.MonsterKind, said string) Speech {
	return Speech{Who: The(s.Words, kind.Noun()), Words: said, speaker: kind.Noun(), words: s.Words}
}

func (e Speech) Text(event.View) string {
	return e.words.Text("monster_says", "monster", orShown(e.speaker, e.Who), "words", e.Words)
}

// Topics are what a monster can be asked about.
type Topics struct {
	Who     string         `json:"who"`
	Choices []event.Choice `json:"choices,omitempty"`
	Sells   bool           `json:"sells,omitempty"`

	monster wording.Name
	words   *wording.Catalog
}

// NewTopics returns what a hero can ask a monster about.
func NewTopics(s *state.State, h *game.Hero, m *state.Monster) Topics {
	kind := m.Prototype()
	sells := m.Shop != nil && m.Shop.Sells != nil && s.Catalog.Rules.Heroes.HasMoney
	topics := Topics{Who: s.Words.The(kind.Name), Sells: sells, monster: kind.Noun(), words: s.Words}
	topics.Choices = withoutEmpty(s, h, kind.Topics, allTopicButtons(m))
	return topics
}

func (e Topics) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Topics) Blocks(event.View) (blocks []event.Block) {
	var topics []string
	for _, choice := range e.Choices {
		topics = append(topics, choice.Label)
	}
	if topics != nil {
		line := e.words.Text("topics_line", "monster", orShown(e.monster, e.Who), "topics", e.words.Or(topics))
		blocks = append(blocks, event.Lines(line, e.Choices...))
	}
	if e.Sells {
		line := e.words.Text("topics_sells", "monster", orShown(e.monster, e.Who))
		blocks = append(blocks, event.Lines(line, event.Choices(e.words.CommandWord("list"))...))
	}
	return blocks
}

// Wares lists what a shop sells.
type Wares struct {
	Keeper string `json:"keeper"`
	// Coins is how many coins the reader has.
	Coins  int             `json:"coins"`
	Things []game.ItemView `json:"things"`

	keeper wording.Name
	words  *wording.Catalog
}

// NewWares returns a shop's list for a hero. There must be at least one ware.
func NewWares(s *state.State, h *game.Hero, wares []state.Ware) Wares {
	keeper := wares[0].Keeper.Prototype().Noun()
	return Wares{Keeper: The(s.Words, keeper), Coins: h.Gold, Things: DescribeWares(s, wares), keeper: keeper, words: s.Words}
}

func (e Wares) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Wares) Blocks(event.View) []event.Block {
	blocks := []event.Block{event.Heading(e.words.Text("shop_heading", "keeper", orShown(e.keeper, e.Keeper), "n", e.Coins))}
	for i, thing := range e.Things {
		thing.Name += ", " + e.words.Money(thing.Price)
		blocks = append(blocks, event.Lines("  "+strconv.Itoa(i+1)+". "+thing.Line(), thing.Actions...))
	}
	return blocks
}

// Gains are what one hero gains from a kill or a quest.
type Gains struct {
	Coins      int `json:"coins"`
	Experience int `json:"experience"`

	words *wording.Catalog
}

// NewGains returns the event for a gain of money and experience.
func NewGains(s *state.State, coins, experience int) Gains {
	return Gains{Coins: coins, Experience: experience, words: s.Words}
}

func (e Gains) Text(event.View) string {
	if e.Coins == 0 && e.Experience == 0 {
		return e.words.Text("gains_nothing")
	}
	return e.words.Text("gains_line", "n", e.Coins, "experience", e.Experience)
}

// Levelled tells that a hero has reached a new level.
type Levelled struct {
	Hero   string `json:"hero"`
	Level  int    `json:"level"`
	Health int    `json:"max_health"`
	// Learnt has a phrase for each new skill, which names it and says what it does.
	Learnt []string `json:"learnt,omitempty"`

	// rank is the name of the level, if it has one.
	rank    string
	isUsual bool
	hero    wording.Name
	words   *wording.Catalog
}

// NewLevelled returns the event for the level that a hero has just reached.
func NewLevelled(s *state.State, h *game.Hero, learnt []string) Levelled {
	return Levelled{
		Hero: h.Name, Level: state.Level(h), Health: h.MaxHealth, Learnt: learnt,
		hero: h.Noun(), rank: Rank(s, h), isUsual: s.Catalog.Rules.ExtendsDefault, words: s.Words,
	}
}

func (e Levelled) Text(v event.View) string {
	words := e.words.For(v, "levelled", "who", orShown(e.hero, e.Hero), "n", e.Level, "rank", e.rank,
		"usual", e.isUsual, "health", e.Health)
	for i := 0; i < len(e.Learnt) && v == event.Actor; i++ {
		words += "\n" + e.words.Text("levelled_learns", "skill", e.Learnt[i])
	}
	return words
}

// QuestNews says where a quest stands.
type QuestNews struct {
	Quest    string `json:"quest"`
	Task     string `json:"task,omitempty"`
	New      bool   `json:"new,omitempty"`
	Finished bool   `json:"finished,omitempty"`

	words *wording.Catalog
}

// NewQuestNews returns the event that tells a hero their next task in a quest, or that they have finished it.
func NewQuestNews(s *state.State, h *game.Hero, q *content.Quest, p state.Progress) QuestNews {
	news := QuestNews{Quest: q.Name, Finished: p.Done, words: s.Words}
	if !p.Done {
		news.Task = Task(s, h, q, p)
	}
	return news
}

func (e QuestNews) Text(event.View) string {
	switch {
	case e.Finished:
		return e.words.Text("quest_finished", "quest", e.Quest)
	case e.New:
		return e.words.Text("quest_new", "quest", e.Quest, "task", e.Task)
	}
	return e.words.Text("quest_next", "quest", e.Quest, "task", e.Task)
}

// A Death tells that a hero has been killed. It has no Killer if a room or a script did it.
type Death struct {
	Hero   string `json:"hero"`
	Killer string `json:"killer,omitempty"`
	Coins  int    `json:"lost_coins"`

	hero      wording.Name
	lacksGear bool
	words     *wording.Catalog
}

// NewDeath returns the event for a death that costs a hero some money.
func NewDeath(s *state.State, h *game.Hero, killer string, cost int) Death {
	return Death{Hero: h.Name, Killer: killer, Coins: cost, hero: h.Noun(), lacksGear: len(s.Catalog.Rules.Slots) == 0, words: s.Words}
}

func (e Death) Text(v event.View) string {
	return e.words.For(v, "hero_killed", "who", orShown(e.hero, e.Hero), "killer", e.Killer, "gear", !e.lacksGear, "n", e.Coins)
}

// Narration is what a script tells.
type Narration struct {
	Words string `json:"words"`
}

func (e Narration) Text(event.View) string { return e.Words }
