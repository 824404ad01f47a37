// Package format declares the TOML format of a realm: its structs, the types of their values, and its JSON Schema.
// Package native and the packages beneath it read and write these structs, and the builders' commands change them.
//
// The structs' tags are the only description of the keys. The decoder, the schema, the forms and a test of the
// reference page all read them. A string may be written in place of a table that has a field tagged bare, and is then
// the value of that field.
package format

// A RealmFile is realm.toml.
type RealmFile struct {
	Title        Phrase       `toml:"title" doc:"The realm's name as players read it. By default, the folder's."`
	Start        Ref          `toml:"start" jsonschema:"required" doc:"The room where heroes begin, as area/id."`
	Welcome      Prose        `toml:"welcome" doc:"Told to a hero who comes for the first time."`
	Kit          []Ref        `toml:"kit" doc:"Items that each new hero has besides their calling's, as area/id. They are bound."`
	Credits      Prose        `toml:"credits" doc:"What credits shows."`
	Licence      Prose        `toml:"licence" doc:"What credits licence shows."`
	Base         Choice       `toml:"rules" doc:"The rules that the realm starts from: catacomb, diku, merc, rom or none. By default, catacomb."`
	LanguageCode Choice       `toml:"language" doc:"en, es, or the name of a file in the folder languages. By default, en."`
	Manual       Table[Prose] `toml:"manual" plain:"true" entries:"10000" doc:"Pages that help finds but does not list, by their keywords."`
	Topics       Table[Prose] `toml:"topics" doc:"What any of its people says when asked, if they have no such topic of their own."`
	Answers      Table[Prose] `toml:"answers" doc:"What a verb tells anywhere, if nothing nearer answers it, by the verb and any nouns."`
	Script       Script       `toml:"script" doc:"Starlark handlers and verbs that work everywhere in the realm."`
	ScriptPosition
	Rules
}

// An AreaFile is any TOML file of a realm other than realm.toml. The file's name is the area's id.
type AreaFile struct {
	Title       Phrase         `toml:"title" doc:"The area's name as players read it. By default, the file's."`
	Author      Phrase         `toml:"author" doc:"Who built it."`
	Levels      Span           `toml:"levels" range:"1 60" doc:"The levels that it is meant for, as [least, most]."`
	Credits     Prose          `toml:"credits" doc:"Added to what credits shows, for a hero who is here."`
	Entrance    Ref            `toml:"entrance" doc:"The room that travel leads to. With none, heroes must walk here."`
	Unlisted    bool           `toml:"unlisted" doc:"Keeps the area out of areas and travel."`
	Reset       *int           `toml:"reset" range:"0 604800" doc:"Seconds until what was slain, taken or opened is put back; 0 is never. By default 180."`
	BusyReset   *int           `toml:"busy_reset" range:"0 604800" doc:"The same while a hero is in the area, if that is longer."`
	BusyRestock *int           `toml:"busy_restock" range:"0 604800" doc:"Takes the place of busy_reset for items on floors."`
	Rooms       Table[Room]    `toml:"room" defines:"true" entries:"500000" doc:"Rooms, by id."`
	Monsters    Table[Monster] `toml:"monster" defines:"true" entries:"500000" doc:"Kinds of monster, by id."`
	Items       Table[Item]    `toml:"item" defines:"true" entries:"500000" doc:"Kinds of item, by id."`
	Shops       Table[Shop]    `toml:"shop" defines:"true" entries:"500000" doc:"Shops that are not written as part of a monster, by id."`
	Quests      Table[Quest]   `toml:"quest" defines:"true" entries:"500000" doc:"Quests, by id."`
	Triggers    Table[Trigger] `toml:"trigger" defines:"true" entries:"500000" doc:"DG triggers, by number."`
}

// A Room is [room.ID].
type Room struct {
	Name        Phrase        `toml:"name" jsonschema:"required" doc:"Shown on a line of its own."`
	Description Prose         `toml:"description" doc:"What a hero sees."`
	Number      int           `toml:"number" range:"1 999999" doc:"Its number for mappers. By default, made from its id."`
	Details     Table[Prose]  `toml:"details" doc:"Things to look at, by their words."`
	Answers     Table[Prose]  `toml:"answers" doc:"What a verb tells here, by the verb and its nouns, as in tap-barometer."`
	Choices     []Button      `toml:"choices" entries:"20" doc:"Commands that are offered as buttons here."`
	Exits       Table[Exit]   `toml:"exits" doc:"Ways out, by a direction or any single word."`
	Monsters    []Spawn       `toml:"monsters" doc:"Who belongs here."`
	Items       []Placement   `toml:"items" doc:"What belongs here."`
	Dark        bool          `toml:"dark" doc:"Nothing is seen without a light."`
	Safe        bool          `toml:"safe" doc:"No fight starts here."`
	Deadly      bool          `toml:"deadly" doc:"Kills whoever comes in."`
	NoWander    bool          `toml:"no_wander" doc:"No monster walks in."`
	Indoors     bool          `toml:"indoors" doc:"The weather cannot be seen from it."`
	PetShop     Ref           `toml:"pet_shop" doc:"The room whose monsters are for sale here, as pets."`
	Maze        int           `toml:"maze" range:"2 6" doc:"Each reset shuffles so many of north, east, south, west, up and down."`
	Values      Table[Amount] `toml:"values" range:"-1000000000 1000000000" doc:"Its values, among those that the rules give to rooms."`
	Triggers    []Ref         `toml:"triggers" entries:"20" doc:"Its DG triggers."`
	Script      Script        `toml:"script" doc:"Starlark handlers, such as def on_say(hero, words)."`
	ScriptPosition
}

// A Button is one of the choices of a room, a monster or an item.
type Button struct {
	Do    Phrase  `toml:"do" jsonschema:"required" bare:"true" doc:"The command, such as pull net."`
	Label Phrase  `toml:"label" doc:"The words on the button. By default, the command."`
	If    Formula `toml:"if" doc:"It is offered only while this holds for the hero."`

	line int
}

// SetLine records the line on which the button was written.
func (b *Button) SetLine(line int) { b.line = line }

// Line returns the line on which the button was written.
func (b *Button) Line() int { return b.line }

// An Exit is a way out of a room.
type Exit struct {
	To          Ref    `toml:"to" jsonschema:"required" bare:"true" doc:"The room that it leads to."`
	Description Prose  `toml:"description" doc:"What a hero sees by looking that way."`
	Hidden      bool   `toml:"hidden" doc:"It is not listed."`
	Door        Phrase `toml:"door" doc:"The name of a door in it, such as gate. An article gives its gender: el portón."`
	Keywords    Words  `toml:"keywords" doc:"Other words that name the door."`
	Lock
}

// A Lock is the state of a door or a lid after a reset.
type Lock struct {
	Key       Ref   `toml:"key" doc:"The item that locks and unlocks it."`
	Closed    *bool `toml:"closed" doc:"False if it stands open."`
	Locked    bool  `toml:"locked" doc:"It is locked."`
	Pickproof bool  `toml:"pickproof" doc:"Its lock cannot be picked."`
}

// A Spawn puts monsters of one kind in a room.
type Spawn struct {
	Monster Ref         `toml:"monster" jsonschema:"required" bare:"true" doc:"Their kind."`
	Count   int         `toml:"count" range:"1 30" doc:"How many. By default 1."`
	Carries []Placement `toml:"carries" doc:"What each drops besides its kind's loot."`
}

// A Placement puts items of one kind in a room, in a container, or in a monster's hands.
type Placement struct {
	Item   Ref         `toml:"item" jsonschema:"required" bare:"true" doc:"Their kind."`
	Count  int         `toml:"count" range:"1 100" doc:"How many. By default 1."`
	Inside []Placement `toml:"inside" doc:"What each holds."`
	Chance int         `toml:"chance" range:"1 100" doc:"The percent chance that it is there. By default 100."`
	Limit  int         `toml:"limit" range:"1 1000000" doc:"None is made while so many are where resets put them."`
}

// A Monster is [monster.ID].
type Monster struct {
	Name Phrase `toml:"name" jsonschema:"required" doc:"With its article: a wharf rat."`
	Grammar
	Description Prose         `toml:"description" doc:"What a hero sees by looking at it."`
	Keywords    Words         `toml:"keywords" doc:"Other words that name it."`
	Line        Prose         `toml:"line" doc:"The sentence that shows it in a room."`
	Smell       Phrase        `toml:"smell" doc:"What it smells of."`
	Level       int           `toml:"level" range:"1 60" doc:"Gives every number and move that is left out. By default 1."`
	Health      int           `toml:"health" range:"1 1000000" doc:"The damage that slays it."`
	MostHealth  int           `toml:"most_health" range:"1 1000000" doc:"Each one has a health that is rolled between health and this."`
	HealthDice  int           `toml:"health_dice" range:"1 1000" doc:"How many dice roll its health. By default 1."`
	Damage      Span          `toml:"damage" range:"1 100000" doc:"Of an ordinary strike, as [least, most]."`
	DamageDice  int           `toml:"damage_dice" range:"1 1000" doc:"How many dice roll its damage. By default 1."`
	Armor       int           `toml:"armor" range:"0 10000" doc:"Softens blows."`
	Coins       *int          `toml:"coins" range:"0 1000000000" doc:"For those who slay it."`
	Experience  int           `toml:"experience" range:"1 1000000000" doc:"For those who slay it."`
	Moves       []Choice      `toml:"moves" doc:"Made in this order, over and over."`
	Values      Table[Amount] `toml:"values" range:"-1000000000 1000000000" doc:"What some values start at."`
	Traits      Table[Amount] `toml:"traits" range:"-1000 1000" doc:"Effects that it always has."`
	Calls       Ref           `toml:"calls" doc:"The monster that the move call brings. It gives no coins, experience or loot."`
	Boss        bool          `toml:"boss" doc:"Nobody flees from it."`
	Peaceful    bool          `toml:"peaceful" doc:"It cannot be attacked."`
	Aggressive  bool          `toml:"aggressive" doc:"It attacks whoever comes in."`
	Wanders     bool          `toml:"wanders" doc:"It walks about its area."`
	Assists     bool          `toml:"assists" doc:"It joins any fight in its room."`
	Flees       bool          `toml:"flees" doc:"It runs once, when badly hurt."`
	Bank        bool          `toml:"bank" doc:"Heroes can deposit and withdraw money beside it."`
	Post        bool          `toml:"post" doc:"It is a postmaster: check and receive work beside it."`
	Inn         bool          `toml:"inn" doc:"It is an innkeeper: offer and rent work beside it."`
	Loot        []Placement   `toml:"loot" doc:"What falls when it is slain."`
	Greeting    Prose         `toml:"greeting" doc:"Its answer to talk."`
	Topics      Table[Prose]  `toml:"topics" doc:"Its answers to ask, by their words. Talk lists the first word of each."`
	Answers     Table[Prose]  `toml:"answers" doc:"What a verb tells when it is tried on it, by the verb."`
	Choices     []Button      `toml:"choices" entries:"20" doc:"Commands that are offered as buttons beside it."`
	Trade
	Triggers []Ref  `toml:"triggers" entries:"20" doc:"Its DG triggers."`
	Script   Script `toml:"script" doc:"Starlark handlers, such as def on_say(hero, words)."`
	ScriptPosition
}

// Grammar says how phrases agree with a name.
type Grammar struct {
	Gender Choice `toml:"gender" doc:"he, she, they or it. By default, what its article implies, or else it."`
	Plural bool   `toml:"plural" doc:"Its name is plural, as in some bronze bracers."`
}

// A Trade says what a shop's keeper buys and sells.
type Trade struct {
	Sells     []Ref    `toml:"sells" doc:"Items that it sells, without end."`
	SellsOnce []Ref    `toml:"sells_once" doc:"Items of which it has one to sell."`
	Buys      bool     `toml:"buys" doc:"It buys any item that has a price."`
	Sorts     Words    `toml:"sorts" doc:"It buys only items whose sort is one of these."`
	Charges   Formula  `toml:"charges" range:"1 10000" doc:"Percent of an item's price. By default 100."`
	Pays      Formula  `toml:"pays" range:"1 10000" doc:"Percent of an item's price. By default 50."`
	Hours     []Amount `toml:"hours" range:"0 24" entries:"4" doc:"The hours at which it opens and closes, once or twice a day. By default, it never closes."`
}

// A Shop is [shop.ID].
type Shop struct {
	Keeper Ref   `toml:"keeper" doc:"The monster who keeps it."`
	Rooms  []Ref `toml:"rooms" doc:"Where it is open. By default, wherever the keeper is."`
	Trade
}

// An Item is [item.ID].
type Item struct {
	Name Phrase `toml:"name" jsonschema:"required" doc:"With its article: a brass key."`
	Grammar
	Description Prose         `toml:"description" doc:"What a hero sees by looking at it."`
	Keywords    Words         `toml:"keywords" doc:"Other words that name it."`
	Line        Prose         `toml:"line" doc:"The sentence that shows it on a floor."`
	Text        Prose         `toml:"text" doc:"What a hero finds by reading it."`
	Details     Table[Prose]  `toml:"details" doc:"Parts to look at, by their words."`
	Answers     Table[Prose]  `toml:"answers" doc:"What a verb tells when it is tried on it, by the verb."`
	Choices     []Button      `toml:"choices" entries:"20" doc:"Commands that are offered as buttons while it is held or on the floor."`
	Price       int           `toml:"price" range:"0 1000000000" doc:"Its worth in coins. With none it cannot be sold."`
	Sort        Words         `toml:"sort" doc:"A word for its sort, by which shops choose what to buy."`
	Coins       int           `toml:"coins" range:"0 1000000000" doc:"It turns into so many coins when it is taken."`
	Slot        Choice        `toml:"slot" doc:"Where it is worn."`
	Level       int           `toml:"level" range:"1 200" doc:"That a hero needs to wear it."`
	Damage      Span          `toml:"damage" range:"1 100000" doc:"Of a weapon, as [least, most]."`
	DamageDice  int           `toml:"damage_dice" range:"1 1000" doc:"How many dice roll its damage. By default 1."`
	Armor       int           `toml:"armor" range:"0 10000" doc:"Softens blows while it is worn."`
	Traits      Table[Amount] `toml:"traits" range:"-1000 1000" doc:"The effects that it gives, and what it adds to values, while it is worn."`
	Use         Table[Amount] `toml:"use" range:"-100000 100000" doc:"The actions, values and effects of using it, which uses it up."`
	Charges     int           `toml:"charges" range:"1 1000" doc:"How many uses it takes to use it up. By default 1."`
	Spent       int           `toml:"spent" range:"1 1000" doc:"How many of its charges a new one lacks."`
	Keeps       bool          `toml:"keeps" doc:"It stays when its charges are spent, and can be used while it is worn."`
	Burns       bool          `toml:"burns" doc:"As a light, it shines only while it is worn, and spends a charge each hour."`
	Weight      int           `toml:"weight" range:"0 1000000" doc:"For the rules' formulas to read."`
	Values      Table[Amount] `toml:"values" range:"-1000000000 1000000000" doc:"Its values, among those that the rules give to items."`
	Numbers     []Amount      `toml:"numbers" range:"-1000000000 1000000000" entries:"4" doc:"Up to four numbers, for a classic world's triggers to read."`
	LeadsTo     Ref           `toml:"leads_to" doc:"The room that a hero comes to by entering it."`
	Fixed       bool          `toml:"fixed" doc:"It cannot be taken."`
	Light       bool          `toml:"light" doc:"It lights a dark room."`
	Bank        bool          `toml:"bank" doc:"Heroes who have it, or are beside it, can deposit and withdraw money."`
	Board       bool          `toml:"board" doc:"Heroes can write notes on it. All of its kind show the same notes."`
	Holds       int           `toml:"holds" range:"1 100" doc:"How many things, if it is a container."`
	Lid         Phrase        `toml:"lid" doc:"The name of a container's lid, if it has one."`
	Lock
	Timer    int    `toml:"timer" range:"1 100000" doc:"The hours until a new one's timer triggers fire."`
	Triggers []Ref  `toml:"triggers" entries:"20" doc:"Its DG triggers."`
	Script   Script `toml:"script" doc:"Starlark handlers, such as def on_say(hero, words)."`
	ScriptPosition
}

// A Trigger is [trigger.NUMBER].
type Trigger struct {
	Name     Phrase   `toml:"name" doc:"What builders call it."`
	For      Choice   `toml:"for" doc:"What it is written for: monster, item or room. By default, monster."`
	On       []Choice `toml:"on" doc:"The events that start it, such as greet, speech, command or random."`
	Number   *int     `toml:"number" range:"0 1000000000" doc:"For most events, the percent chance that it fires. By default 100."`
	Argument Phrase   `toml:"argument" doc:"The command or the words that it listens for."`
	Script   Script   `toml:"script" range:"0 60000" doc:"Its lines, in the language of DG triggers."`
	ScriptPosition
}

// A Quest is [quest.ID].
type Quest struct {
	Name       Phrase  `toml:"name" doc:"As quests lists it. By default, made from its id."`
	Giver      Ref     `toml:"giver" jsonschema:"required" doc:"The monster who gives it, when talked to."`
	Lead       Prose   `toml:"lead" doc:"What quests says to a hero who could start it: where to find the giver."`
	Offer      Prose   `toml:"offer" doc:"What the giver says then."`
	After      []Ref   `toml:"after" doc:"Quests that must be finished first."`
	Level      int     `toml:"level" range:"1 200" doc:"That a hero needs."`
	MostLevel  int     `toml:"most_level" range:"1 200" doc:"The highest level at which it can be started."`
	Requires   Ref     `toml:"requires" doc:"An item that a hero must have to start it."`
	Next       Ref     `toml:"next" doc:"The quest that starts by itself when this one is finished."`
	Seconds    int     `toml:"seconds" range:"1 10000000" doc:"How long a hero may play before they fail it."`
	Repeatable bool    `toml:"repeatable" doc:"It can be done again."`
	Exclusive  bool    `toml:"exclusive" doc:"It cannot be started while another exclusive quest is under way."`
	Abandoned  Prose   `toml:"abandoned" doc:"Told to a hero who gives it up."`
	Penalty    int     `toml:"penalty" range:"0 1000000000" doc:"The quest points that giving it up costs."`
	Announce   Phrase  `toml:"announce" doc:"Told to the whole server, after the hero's name, when they first finish it."`
	Stages     []Stage `toml:"stage" jsonschema:"required" doc:"Its steps, in order."`
	Reward     Reward  `toml:"reward" doc:"Given after the last stage."`
}

// A Stage is [[quest.ID.stage]]. It has exactly one goal.
type Stage struct {
	Slay    Ref     `toml:"slay" doc:"A monster to slay."`
	Fetch   Ref     `toml:"fetch" doc:"An item to find and bring."`
	Deliver Ref     `toml:"deliver" doc:"An item that the hero is handed, to take to someone."`
	Visit   Ref     `toml:"visit" doc:"A room to stand in."`
	Talk    Ref     `toml:"talk" doc:"A monster to talk to."`
	Get     Ref     `toml:"get" doc:"An item to have, which the hero keeps."`
	Find    Ref     `toml:"find" doc:"A monster to be in a room with."`
	Rescue  Ref     `toml:"rescue" doc:"A monster to leave alone in its room, by slaying the others."`
	Clear   Ref     `toml:"clear" doc:"A room in which to slay the last monster."`
	Flag    Phrase  `toml:"flag" doc:"A flag for a script to set on the hero."`
	Count   int     `toml:"count" range:"1 1000" doc:"How many to slay, get, fetch or deliver. By default 1."`
	To      Ref     `toml:"to" doc:"The monster who takes the item. For fetch, by default the giver."`
	Task    Prose   `toml:"task" doc:"What quests says. By default, made from the goal."`
	Hint    []Prose `toml:"hint" entries:"10" doc:"What hint says, from the gentlest to the answer. By default, the task."`
	Monster Ref     `toml:"monster" doc:"A monster that the stage needs, if its goal does not name it. Nobody waits for it to come back."`
	Done    Prose   `toml:"done" doc:"Told when the stage ends."`
	Needs   Formula `toml:"needs" doc:"The stage advances only while this holds."`
	Refusal Prose   `toml:"refusal" doc:"Told when only needs holds the hero back."`

	line int
}

// SetLine records the line on which the stage was written.
func (s *Stage) SetLine(line int) { s.line = line }

// Line returns the line on which the stage was written. The field is unexported so that it stays out of the schema.
func (s *Stage) Line() int { return s.line }

// A Reward is given after a quest's last stage.
type Reward struct {
	Coins      int    `toml:"coins" range:"0 1000000000" doc:"Coins."`
	Experience int    `toml:"experience" range:"0 1000000000" doc:"Experience."`
	Points     int    `toml:"points" range:"0 1000000000" doc:"Quest points."`
	Items      []Ref  `toml:"items" doc:"Items."`
	Bound      bool   `toml:"bound" doc:"The items cannot leave their hero."`
	Title      Phrase `toml:"title" doc:"Words that follow the hero's name, such as the Asker."`
}

// RealmID stands for realm.toml wherever the id of an area's file is expected.
const RealmID = "realm"
