package format

import "maps"

// Rules are the keys with which a realm brings its own game. They can be written in realm.toml, and in any TOML file in the
// folder rules. A definition with the id of an inherited one replaces only the keys that it has.
type Rules struct {
	Without     []Choice       `toml:"without" doc:"Inherited rules to leave out, such as fights, calling or skill.bash."`
	Money       *Money         `toml:"money" doc:"What money is called."`
	Slots       Table[Amount]  `toml:"slots" range:"0 10" doc:"Where items are worn, and how many each slot holds. 0 removes a slot."`
	Heroes      *Heroes        `toml:"heroes" doc:"Rules for every hero."`
	Monsters    *MonsterRules  `toml:"monsters" doc:"The numbers of a monster that gives only its level."`
	Fights      *Fights        `toml:"fights" doc:"How fights go. With none, nobody fights."`
	Advancement *Advancement   `toml:"advancement" doc:"Experience and levels. With none, there are no levels."`
	Clock       *Clock         `toml:"clock" doc:"Days and nights."`
	Sight       *Sight         `toml:"sight" doc:"What can be seen, and by whom."`
	Practice    *Practice      `toml:"practice" doc:"How heroes improve their skills with a teacher."`
	Formulas    Table[Formula] `toml:"formula" doc:"Formulas that other formulas can use by name."`
	Help        Table[Prose]   `toml:"help" plain:"true" doc:"Pages of help, by the word that follows help."`
	Values      Table[Value]   `toml:"value" defines:"true" doc:"Values, by id."`
	Effects     Table[Effect]  `toml:"effect" defines:"true" doc:"Effects, by id."`
	Actions     Table[Action]  `toml:"action" defines:"true" doc:"Actions, by id."`
	Skills      Table[Skill]   `toml:"skill" defines:"true" doc:"Skills, by id."`
	Verbs       Table[Skill]   `toml:"verb" doc:"Commands such as cast, each with the keys that its skills share."`
	Callings    Table[Calling] `toml:"calling" defines:"true" doc:"Callings, by id. The first is the default."`
	Gear        Table[Gear]    `toml:"gear" doc:"Other numbers for the starting gear of the default callings, by id."`
	Boards      Table[Board]   `toml:"board" entries:"20" doc:"Boards that rank heroes by the scores which scripts give, by id."`
	Language
	KeyLines
}

// A Language holds the keys of a language file. A realm's rules can have them too, to change a few words.
type Language struct {
	Wording      Table[Phrasing] `toml:"wording" entries:"3000" doc:"Phrases to reword, by key."`
	Commands     Table[Words]    `toml:"commands" entries:"400" doc:"More words for commands and directions, by their English names."`
	Words        Table[Words]    `toml:"words" doc:"More words for those typed inside a command, such as all and in."`
	Articles     Table[Article]  `toml:"articles" doc:"The words that can start a name."`
	Contractions Table[Phrase]   `toml:"contractions" doc:"Words that join an article, as de-el = \"del\"."`
	Texts        Table[Prose]    `toml:"texts" entries:"1000" doc:"Translations of the texts in the built-in rules, by key."`
}

// A Phrasing is the wording of one phrase.
type Phrasing struct {
	Text   Template `toml:"text" bare:"true" doc:"The phrase. If it has other forms, this one is for bystanders."`
	Actor  Template `toml:"actor" doc:"Its form for the hero who acts."`
	Target Template `toml:"target" doc:"Its form for the hero who is acted on."`
}

// An Article is a word that can start a name.
type Article struct {
	Definite Phrase `toml:"definite" jsonschema:"required" doc:"The definite article that matches it."`
	Gender   Choice `toml:"gender" doc:"he or she, if it gives a name a gender."`
	Plural   bool   `toml:"plural" doc:"It makes a name plural."`
}

// A Board is [board.ID].
type Board struct {
	Title  Phrase `toml:"title" doc:"Its name as players read it. By default, made from its id."`
	Weekly bool   `toml:"weekly" doc:"It starts empty each Monday in UTC."`
	KeyLines
}

// Money is what money is called.
type Money struct {
	Many Phrase `toml:"name" bare:"true" jsonschema:"required" doc:"Its name, such as coins."`
	One  Phrase `toml:"one" doc:"Its name for exactly one. By default, the same."`
}

// Heroes is [heroes].
type Heroes struct {
	Pack      int     `toml:"pack" range:"1 50" doc:"How many things a hero can carry."`
	Unarmed   Span    `toml:"unarmed" range:"0 100000" doc:"The damage of a hero with no weapon, as [least, most]."`
	QuickUse  Formula `toml:"quick_use" doc:"While this holds, using an item does not take the round."`
	Coins     Formula `toml:"coins" doc:"The money that a new hero has."`
	DeathCost Formula `toml:"death_cost" doc:"The money that a hero loses by dying."`
	Triggers
	KeyLines
}

// Triggers are lists of outcomes that happen at certain moments.
type Triggers struct {
	OnJoin    []Outcome `toml:"on_join" doc:"When a hero joins a fight."`
	OnHit     []Outcome `toml:"on_hit" doc:"After each blow that lands. The target is its victim."`
	OnAttack  []Outcome `toml:"on_attack" doc:"After each attack, however many it struck."`
	OnStruck  []Outcome `toml:"on_struck" doc:"After being struck by an attack. The target is the attacker."`
	OnKill    []Outcome `toml:"on_kill" doc:"When a hero kills a monster, which is the target."`
	OnRound   []Outcome `toml:"on_round" doc:"At the end of each round."`
	OnVictory []Outcome `toml:"on_victory" doc:"When a hero's fight is won."`
	OnDying   []Outcome `toml:"on_dying" doc:"When a blow takes a hero's last health. Healing them here saves them."`
	OnDeath   []Outcome `toml:"on_death" doc:"When a hero dies, before they wake at the start."`
	OnLevel   []Outcome `toml:"on_level" doc:"When a hero gains a level."`
	OnMove    []Outcome `toml:"on_move" doc:"Before a hero takes an exit."`
	OnFlee    []Outcome `toml:"on_flee" doc:"When a hero flees. The target is the monster that they were attacking."`
	OnTake    []Outcome `toml:"on_take" doc:"Before a hero takes, buys or is handed an item."`
	OnWear    []Outcome `toml:"on_wear" doc:"Before a hero puts an item on."`
	OnPart    []Outcome `toml:"on_part" doc:"Before a hero takes an item off, or parts with it."`
}

// MonsterRules is [monsters].
type MonsterRules struct {
	Health     Formula    `toml:"health" doc:"A monster's health."`
	Least      Formula    `toml:"least" doc:"The least damage of its ordinary strike."`
	Most       Formula    `toml:"most" doc:"The most damage of its ordinary strike."`
	Coins      Formula    `toml:"coins" doc:"Its money."`
	Experience Formula    `toml:"experience" doc:"The experience that it is worth."`
	Moves      []MoveList `toml:"moves" doc:"Its moves, by level."`
	Attacks    Formula    `toml:"attacks" doc:"Whether it attacks the target, a hero whom it sees. By default, if it is aggressive and not far weaker."`
	Assists    Formula    `toml:"assists" doc:"Whether one that assists helps the target, another monster. By default, always."`
	Avenges    Formula    `toml:"avenges" doc:"Whether it attacks the target, a hero who has attacked it before. By default, never."`
	Price      Formula    `toml:"price" doc:"What a pet shop asks for it. By default, 50 for each level."`
	Regain     Formula    `toml:"regain" doc:"The health that it regains in a minute. By default, all of it."`
	Remembers  bool       `toml:"remembers" doc:"It keeps its values, its money and its lasting effects after a fight."`
	Corpse     int        `toml:"corpse" range:"3 86400" doc:"The seconds that its corpse lasts. With none, what it carries falls to the floor."`
	KeyLines
}

// A MoveList is the moves of monsters from a level upward.
type MoveList struct {
	Level int      `toml:"level" range:"1 60" doc:"The lowest level that has these moves."`
	Moves []Choice `toml:"moves" jsonschema:"required" doc:"Skills, used in this order, over and over."`
}

// Fights is [fights].
type Fights struct {
	Hit           Formula `toml:"hit" doc:"Whether an attack lands. By default, always."`
	Damage        Formula `toml:"damage" doc:"The damage of an attack."`
	MonsterHit    Formula `toml:"monster_hit" doc:"Takes the place of hit for a monster's attack."`
	MonsterDamage Formula `toml:"monster_damage" doc:"Takes the place of damage for a monster's attack."`
	Blocked       Formula `toml:"blocked" doc:"Whether a blow is reported as guarded or braced."`
	Doubled       Formula `toml:"doubled" doc:"Whether a blow is reported as doubled."`
	Parting       Formula `toml:"parting" doc:"The damage that the strongest monster does to a hero who flees."`
	Flees         Formula `toml:"flees" doc:"Whether a hero who flees gets away. Its amount is the number of exits. By default, always."`
	ArmorPercent  Formula `toml:"armor_percent" doc:"The percent of a blow that an amount of armor stops, for descriptions."`
	Intents       *bool   `toml:"intents" doc:"False if heroes are not told what each monster will do next."`
	Automatic     bool    `toml:"automatic" doc:"Heroes attack in every round without an order. A skill or an item comes on top of that."`
	KeyLines
}

// Advancement is [advancement].
type Advancement struct {
	MaxLevel int      `toml:"max_level" range:"2 200" doc:"The highest level."`
	Next     Formula  `toml:"next" doc:"The experience that it takes to go from this level to the next."`
	Kill     Formula  `toml:"kill" doc:"The experience that each victor earns from a monster, which is the target."`
	Ranks    []Phrase `toml:"ranks" doc:"A name for each level, from the first."`
	KeyLines
}

// Clock is [clock].
type Clock struct {
	Hour  int  `toml:"hour" range:"3 86400" doc:"The seconds in one hour of the realm's day."`
	Dawn  *int `toml:"dawn" range:"0 23" doc:"The first hour of daylight."`
	Dusk  int  `toml:"dusk" range:"1 24" doc:"The first hour of night."`
	Start *int `toml:"start" range:"0 23" doc:"The hour at which a new realm starts."`
	KeyLines
}

// Sight is [sight].
type Sight struct {
	Dark     Formula `toml:"dark" doc:"Whether a room needs a light, besides those that are always dark."`
	InDark   Formula `toml:"in_dark" doc:"Whether someone sees without a light."`
	Sees     Formula `toml:"sees" doc:"Whether someone notices the target. By default, always."`
	SeesItem Formula `toml:"sees_item" doc:"Whether a hero notices an item on the floor that has values. By default, always."`
	Unheard  Formula `toml:"unheard" doc:"Whether a hero comes and goes unannounced."`
	Aura     Prose   `toml:"aura" doc:"Follows the line that shows a monster, which is the target."`
	ItemAura Prose   `toml:"item_aura" doc:"Follows the line that shows an item that has values."`
	KeyLines
}

// Practice is [practice].
type Practice struct {
	Costs   Choice  `toml:"costs" doc:"The value of which each lesson takes 1."`
	Gain    Formula `toml:"gain" doc:"The proficiency that one lesson adds. By default 10."`
	Most    Formula `toml:"most" doc:"The proficiency at which lessons stop. By default 100."`
	Teacher Formula `toml:"teacher" doc:"Whether the target, a monster, teaches the hero. By default, any does."`
	KeyLines
}

// Gear is [gear.ID].
type Gear struct {
	Damage Span          `toml:"damage" range:"1 100000" doc:"Of a weapon, as [least, most]."`
	Use    Table[Amount] `toml:"use" range:"-100000 100000" doc:"The actions, values and effects of using it."`
	KeyLines
}

// A Value is [value.ID].
type Value struct {
	Name      Phrase    `toml:"name" doc:"As players read it. By default, its id."`
	Of        Choice    `toml:"of" doc:"room or item, for a value that those have in place of heroes and monsters."`
	Formula   Formula   `toml:"formula" doc:"Computes the value, which is then never stored."`
	Start     Formula   `toml:"start" doc:"What it is at first. By default its max, or else 0."`
	Min       Formula   `toml:"min" doc:"The least that it can be. By default 0."`
	Max       Formula   `toml:"max" doc:"The most that it can be."`
	Regain    Formula   `toml:"regain" doc:"Added to a hero's value at each tick. It can be negative."`
	Every     int       `toml:"every" range:"3 86400" doc:"The seconds between ticks. By default 3."`
	Refills   bool      `toml:"refills" doc:"It is back at its max after a hero has been away for five minutes."`
	WhenEmpty []Outcome `toml:"when_empty" doc:"What happens when it falls to its min."`
	WhenFull  []Outcome `toml:"when_full" doc:"What happens when it rises to its max."`
	Show      Choice    `toml:"show" doc:"gauge, fact, score or hidden. By default a gauge if it has a max, or else a fact."`
	Label     Prose     `toml:"label" doc:"Words to show in place of the number, usually chosen with {if ...}."`
	Hint      Prose     `toml:"hint" plain:"true" doc:"Told to a hero who has too little of it for a skill."`
	Prompt    bool      `toml:"prompt" doc:"It is in the prompt that ends each turn."`
	Adds      Choice    `toml:"adds" doc:"For an item's value: the wearer's value that it adds to, once an outcome has set it."`
	Poured    bool      `toml:"poured" doc:"For an item's value: it belongs to the liquid, and goes where that is poured."`
	KeyLines
}

// An Effect is [effect.ID].
type Effect struct {
	Name     Phrase         `toml:"name" doc:"As players read it. By default, its id."`
	Summary  Template       `toml:"summary" doc:"Describes it on an item. {n} is its amount."`
	Shown    Template       `toml:"shown" doc:"Describes it on whoever has it. By default its name, if it has a timer."`
	Seconds  Formula        `toml:"seconds" doc:"How long it lasts."`
	Rounds   Formula        `toml:"rounds" doc:"How many rounds of a fight it lasts."`
	Lasts    Choice         `toml:"lasts" doc:"With no timer: fight, round, turn or always. By default, fight."`
	Stacks   Choice         `toml:"stacks" doc:"When it is added again: replace, add, most or extend. By default, replace."`
	Changes  Table[Formula] `toml:"changes" doc:"What it adds to a value, to max_VALUE or to armor."`
	Tags     Words          `toml:"tags" doc:"Words by which it can be ended along with others."`
	Ends     Words          `toml:"ends" doc:"The effects and tags that it ends when it is added."`
	Prevents []Choice       `toml:"prevents" doc:"Any of acting, moving, skills, seeing and handling."`
	Absorbs  bool           `toml:"absorbs" doc:"Damage comes off its amount first."`
	While    Formula        `toml:"while" doc:"Whoever this holds for has the effect."`
	Refusal  Prose          `toml:"refusal" doc:"What a hero is told when it prevents something."`
	Every    int            `toml:"every" range:"3 86400" doc:"The seconds between ticks. By default 3."`
	OnTick   []Outcome      `toml:"on_tick" doc:"At each tick, for a hero."`
	OnEnd    []Outcome      `toml:"on_end" doc:"When its timer runs out."`
	OnMeet   []Outcome      `toml:"on_meet" doc:"At each tick, for a monster beside a hero, while neither fights. The target is the hero."`
	Triggers
	KeyLines
}

// An Action is [action.ID].
type Action struct {
	Name       Phrase    `toml:"name" doc:"What its deeds call it, as {with}."`
	Summary    Template  `toml:"summary" doc:"Describes it. {n} is its amount, and {whom} is the foe."`
	Target     Choice    `toml:"target" doc:"foe, friend, anyone or self. By default, self."`
	Early      bool      `toml:"early" doc:"It comes before the other actions of a skill or an item."`
	InFight    bool      `toml:"in_fight" doc:"It would be wasted outside a fight."`
	Interrupts bool      `toml:"interrupts" doc:"By default it is aimed at a foe with a dangerous intent."`
	Wasted     Formula   `toml:"wasted" doc:"Refuses an item that would do nothing for its target."`
	Outcomes   []Outcome `toml:"outcomes" doc:"What it does."`
	OnItem     []Outcome `toml:"on_item" doc:"What it does in place of that, when it is aimed at an item."`
	KeyLines
}

// A Skill is [skill.ID].
type Skill struct {
	Name      Phrase         `toml:"name" doc:"The word that players type. By default, its id."`
	Words     Words          `toml:"words" doc:"Other words that they can type."`
	Verb      Choice         `toml:"verb" doc:"The command that players type before its name, which can then be several words."`
	Summary   Prose          `toml:"summary" plain:"true" doc:"What it does, in a phrase. By default, made from its actions."`
	Help      Prose          `toml:"help" plain:"true" doc:"Its page of help. By default, its costs and summary."`
	Doing     Phrase         `toml:"doing" doc:"Its name at the start of a sentence about its cost."`
	For       Choice         `toml:"for" doc:"learners, everyone or monsters. By default, learners."`
	Basic     bool           `toml:"basic" doc:"It is listed among the commands, and not among a hero's skills."`
	When      Choice         `toml:"when" doc:"anytime, fight or peace. By default, anytime."`
	Target    Choice         `toml:"target" doc:"foe, foes, friend, anyone or self. By default, made from what it does."`
	Costs     Table[Formula] `toml:"costs" doc:"What it takes of each value, or of coins."`
	Uses      []Ref          `toml:"uses" doc:"Items that it uses up, as area/id."`
	Needs     Formula        `toml:"needs" doc:"It can be used only while this holds."`
	Refusal   Prose          `toml:"refusal" doc:"What a hero is told when needs does not hold."`
	Cooldown  Formula        `toml:"cooldown" doc:"The seconds before it can be used again."`
	Check     Formula        `toml:"check" doc:"Whether it works, once its costs are paid."`
	Refund    int            `toml:"refund" range:"1 100" doc:"The percent of its costs that is given back when its check fails."`
	Does      Table[Amount]  `toml:"does" range:"-1000000 1000000" doc:"Actions, values and effects, with their amounts."`
	Scale     Formula        `toml:"scale" doc:"Multiplies the amounts in does."`
	Outcomes  []Outcome      `toml:"outcomes" doc:"What else it does."`
	Fails     []Outcome      `toml:"fails" doc:"What happens when its check fails."`
	Quiet     bool           `toml:"quiet" doc:"Nobody is told that a hero uses it."`
	Button    Formula        `toml:"button" doc:"It has a button only while this holds."`
	Protects  bool           `toml:"protects" doc:"For the round, its user takes the blows meant for its target."`
	Plan      Prose          `toml:"plan" doc:"Announces it as a monster's intent. It can have {whom} and {damage}."`
	Habit     Phrase         `toml:"habit" doc:"Names it in a list of a monster's moves."`
	Dangerous bool           `toml:"dangerous" doc:"As a monster's intent, it stops auto."`
	Prepares  bool           `toml:"prepares" doc:"A monster that loses this move loses the next one too."`
	Script    Script         `toml:"script" doc:"Starlark, with the handlers on_try and on_skill."`
	ScriptPosition
	KeyLines
}

// A Calling is [calling.ID].
type Calling struct {
	Name        Phrase         `toml:"name" doc:"As players read it. By default, its id."`
	About       Prose          `toml:"about" plain:"true" doc:"Follows its name in a sentence, as in: mends machines."`
	Values      Table[Formula] `toml:"values" doc:"What some values start at."`
	Gear        []Ref          `toml:"gear" doc:"The items that a new hero has, as area/id."`
	Skills      Table[Amount]  `toml:"skills" range:"1 200" doc:"The level at which each skill is learnt."`
	Proficiency Table[Amount]  `toml:"proficiency" range:"1 1000" doc:"The proficiency that a hero starts with in some skills."`
	Replaces    Words          `toml:"replaces" doc:"Callings that the rules lack, whose saved heroes take this one."`
	Triggers
	KeyLines
}

// An Outcome is one thing that happens. It has at most one of the keys from attack to refuse.
type Outcome struct {
	If Formula `toml:"if" doc:"It happens only if this holds."`
	On Choice  `toml:"on" doc:"self, target, friend, foe, friends, foes, next_foe or hurt_friend."`

	Attack     Formula `toml:"attack" doc:"Attacks, at this percent of an ordinary attack."`
	Hit        Formula `toml:"hit" doc:"Lands a blow of exactly this damage."`
	Damage     Formula `toml:"damage" doc:"Deals this damage, which is no blow."`
	Steal      Formula `toml:"steal" doc:"A monster takes this much money, which it drops when slain."`
	Experience Formula `toml:"experience" doc:"Gives this experience."`
	Change     Choice  `toml:"change" doc:"Adds the amount to this value, or to coins."`
	Set        Choice  `toml:"set" doc:"Sets this value, or coins, to the amount."`
	Effect     Choice  `toml:"effect" doc:"Adds the amount of this effect."`
	End        Choice  `toml:"end" doc:"Ends this effect, or all with this tag."`
	Action     Choice  `toml:"action" doc:"Does this action with the amount."`
	Teach      Choice  `toml:"teach" doc:"Teaches this skill, adding the amount to the proficiency in it."`
	Give       Ref     `toml:"give" doc:"Gives the amount of this item."`
	Take       Ref     `toml:"take" doc:"Takes the amount of this item."`
	Move       Ref     `toml:"move" doc:"Moves a hero to this room."`
	Flag       Phrase  `toml:"flag" doc:"Sets this flag of a hero to the amount."`
	Does       Choice  `toml:"does" doc:"One of the words in the table below, such as flee or die."`
	Refuse     Prose   `toml:"refuse" doc:"In a trigger that comes before something, stops that with these words."`
	Amount     Formula `toml:"amount" doc:"By default 1."`

	Tell        Prose     `toml:"tell" bare:"true" doc:"Words for the hero whom it is on."`
	Deed        Choice    `toml:"deed" doc:"Tells the whole room, in the wording deed_WORD."`
	AboutTarget bool      `toml:"about_target" doc:"The deed's {who} is the one whom the outcome is on."`
	Shows       Formula   `toml:"shows" doc:"The deed's {n}. By default, how much was done."`
	Tone        Choice    `toml:"tone" doc:"The colour: strong, quiet, harm, danger, gain, triumph, treasure, omen or alert."`
	Then        []Outcome `toml:"then" doc:"What follows if it did something. There, amount is how much."`
	Otherwise   []Outcome `toml:"otherwise" doc:"What follows if it did nothing."`
	KeyLines
}

type (
	// A Formula is a Starlark expression over whole numbers. It can be written as a number, as true or false, or as text.
	Formula string
	// A Template is a phrase with placeholders in braces. It keeps its spaces and its lines.
	Template string
)

// KeyLines remembers the line of a table and of each of its keys, so that a later check can point at a key.
type KeyLines struct{ lines map[string]int }

// SetLine records the line of the table itself.
func (k *KeyLines) SetLine(line int) { k.SetKeyLine("", line) }

// SetKeyLine records the line on which a key was written.
func (k *KeyLines) SetKeyLine(key string, line int) {
	if k.lines == nil {
		k.lines = make(map[string]int)
	}
	k.lines[key] = line
}

// LineOf returns the line of a key, or that of the table if the key was not written.
func (k *KeyLines) LineOf(key string) int {
	if line, isWritten := k.lines[key]; isWritten {
		return line
	}
	return k.lines[""]
}

// Detach gives a copy of a table its own record of lines.
func (k *KeyLines) Detach() { k.lines = maps.Clone(k.lines) }
