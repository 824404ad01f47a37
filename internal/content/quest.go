package content

// A Quest is a series of stages. Each hero goes through it separately, and only once unless it is Repeatable.
type Quest struct {
	ID, Name string
	// Giver is the kind of monster that starts the quest when a hero talks to it.
	Giver string
	// Offer is what the giver says as the quest starts.
	Offer string
	// Lead is what the quests command shows while the quest can be started.
	Lead string
	// After lists the quests that must be finished first.
	After []string
	// Level is the level that a hero needs to start the quest.
	Level int
	// MostLevel is the highest level at which the quest can be started, or 0 for no limit.
	MostLevel int
	// Requires is the ID of an item that a hero must have to start the quest, or empty.
	Requires string
	// Next is the quest that starts when this one is finished, if the hero may start it.
	Next string
	// Seconds is how long a hero may play before they fail the quest, or 0 for no limit.
	Seconds int
	// Abandoned is shown to a hero who gives the quest up, and Penalty is the quest points that they lose.
	Abandoned string
	Penalty   int

	// Announce is told to the whole server, after a hero's name, when they first finish the quest.
	Announce string

	Repeatable bool
	// An Exclusive quest cannot be started while another such quest is under way.
	Exclusive bool

	Stages []Stage
	Reward Reward
}

// IsShared reports whether heroes can help each other through the quest. One that they must choose alone, or race through, is not.
func (q *Quest) IsShared() bool { return !q.Exclusive && q.Seconds == 0 }

// A Stage is one step of a quest.
type Stage struct {
	Goal Goal
	// Target depends on the Goal. It is a monster to Slay, Find, Rescue or Talk to, an item to Get, Fetch or Deliver,
	// a room to Visit or Clear, or the name of a Flag.
	Target string
	// Count is at least 1.
	Count int
	// To is the kind of monster that receives what is fetched or delivered.
	To string
	// Task is what the quests command shows. If it is empty, the text is generated from the fields above.
	Task string
	// Hints are shown one at a time to a hero who asks for help, from the gentlest to the answer.
	Hints []string
	// Monster is a kind of monster that the stage needs although its goal does not name it, or empty.
	Monster string
	// Done is shown when the stage ends. If the stage ends at a monster, the monster says it.
	Done string
	// Needs is the source of a formula about the hero. Unless it is empty, the stage advances only while it holds.
	Needs string
	// Refusal is shown to a hero whom only Needs holds back. If the stage ends at a monster, the monster says it.
	Refusal string
}

// A Goal is what a Stage asks a hero to do.
type Goal string

// These are the goals.
const (
	Slay  Goal = "slay"
	Fetch Goal = "fetch"
	// Deliver gives the item to the hero when the stage starts.
	Deliver Goal = "deliver"
	Visit   Goal = "visit"
	Talk    Goal = "talk"
	// Flag is reached when a script sets a flag on the hero.
	Flag Goal = "flag"
	// Get is reached by having the item, which the hero keeps.
	Get Goal = "get"
	// Find is reached by being in a room with the monster.
	Find Goal = "find"
	// Rescue is reached by a kill that leaves the monster alone in its room, and Clear by one that leaves no monster in the room.
	// Neither counts a monster that follows someone.
	Rescue Goal = "rescue"
	Clear  Goal = "clear"
)

// A Reward is what a hero gets after the last stage of a quest.
type Reward struct {
	Coins, Experience int
	// Points are quest points.
	Points int
	Items  []string
	// Bound means that the hero cannot part with the items.
	Bound bool
	// Title follows the hero's name.
	Title string
}

// These limits count characters.
const (
	MaxTitleLength = 60
	MaxNewsLength  = 200
)
