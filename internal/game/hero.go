package game

import (
	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
)

// HeroID identifies a hero, who may be a guest or registered. It never changes.
type HeroID int64

// A Hero is one player's character in one zone.
type Hero struct {
	Fighter
	ID   HeroID         `json:"id"`
	Room content.RoomID `json:"room"`
	// Gold is what the hero carries. It is not banked until the run ends.
	Gold int `json:"gold,omitempty"`
	// RoomNotes has each room that the hero has visited, with any number that the game has noted there.
	RoomNotes map[content.RoomID]int `json:"seen"`
	// Found has each room whose pile of gold the hero has taken.
	Found map[content.RoomID]bool `json:"found,omitempty"`
	Began Tick                    `json:"began"`
	Moves int                     `json:"moves,omitempty"`
	Kills int                     `json:"kills,omitempty"`
	// HadCompany is true once the hero has shared a fight, or a private game.
	HadCompany bool `json:"party,omitempty"`
	// Target is the Number of the monster that the hero attacks. At 0 they attack the first one alive.
	Target int `json:"target,omitempty"`
	// Fallen marks a hero who takes no part in fights, and can only watch.
	Fallen bool `json:"fallen,omitempty"`
	// Killer is set only during the step in which the hero dies.
	Killer string `json:"-"`

	// Robbed counts the coins that monsters have stolen from the hero since they entered.
	Robbed int `json:"-"`

	// Noncombatant marks a hero who takes no part in the fight in their room. Only a zone with OptionalFights has such heroes.
	Noncombatant bool `json:"-"`
	// WaitsForOrders and Gender are copied from the hero's latest Input.
	Gender         wording.Gender `json:"-"`
	WaitsForOrders bool           `json:"-"`

	// Unseen marks a member of staff whom no hero or monster notices. In a zone, it must change only through SetUnseen.
	Unseen bool `json:"-"`

	// Away is true while the hero's player is not connected.
	Away bool `json:"away,omitempty"`
	// Leaving marks a hero who will leave the zone as soon as their fight is over.
	Leaving bool `json:"leaving,omitempty"`

	// Pets is never changed in place, so a round can go through it while one of them is slain.
	Pets Monsters `json:"-"`

	// Leader is the hero whom this hero follows, or 0.
	Leader        HeroID `json:"leader,omitempty"`
	Character     `json:"character,omitzero"`
	CallingChoice `json:"loadout,omitzero"`

	// GameData points to whatever else the game keeps about the hero. Its fields are saved in the same JSON object as these.
	GameData any `json:"-"`

	// cachedRoom and cachedLayout hold the last answer of Zone.roomOf.
	cachedRoom   *content.Room
	cachedLayout *content.Layout
}

// roomOf returns a hero's room. It caches the answer, so that sending events to a bystander needs no search of a large layout.
func (z *Zone) roomOf(h *Hero) *content.Room {
	if h.cachedLayout != z.Layout || h.cachedRoom == nil || h.cachedRoom.ID != h.Room {
		h.cachedRoom = z.Layout.Room(h.Room)
		h.cachedLayout = z.Layout
	}
	return h.cachedRoom
}

const heroHealth = 100

// NewHero returns a hero in the first room, at the start of a run. It does not add the hero to the zone.
func (z *Zone) NewHero(id HeroID, name string) *Hero {
	return &Hero{
		Fighter:   Fighter{Name: name, Health: heroHealth, MaxHealth: heroHealth, Attack: 1 * OnePoint, Spread: 9},
		ID:        id,
		Room:      z.Layout.Start().ID,
		RoomNotes: make(map[content.RoomID]int),
		Began:     z.Now,
		GameData:  z.Rules.NewHero(),
	}
}

// LeaveCombat clears the effects, order and target that a hero had in a fight.
func (h *Hero) LeaveCombat() {
	h.EndFightEffects()
	h.Order = Order{}
	h.Target = 0
	h.Noncombatant = true
}

// EndFightEffects removes the effects that last no longer than a fight.
func (h *Hero) EndFightEffects() {
	if h.HasCharacter() {
		h.zone.EndEffects(h, func(e *ruleset.Effect) bool { return e.Lasts != ruleset.ForEver })
	}
}
