// Package hooks lets builders' Starlark scripts see and change a realm. It defines the objects that a handler is
// given, checks and prices what the handler asks of them, and has the realm's actions carry that out.
package hooks

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script"
	"catacomb/internal/text"
)

// NewRunner returns the function that runs the handlers of one realm.
func NewRunner() actions.Runner {
	machine := new(script.Machine)
	return func(realm *actions.Realm, call actions.Call, handler *script.Function) actions.Run {
		x := &run{Call: call, realm: realm, machine: machine, area: areaOf(realm, call.Owner)}
		refused, failure := machine.Call(handler, x.global, x.arguments()...)
		return actions.Run{Steps: machine.StepsUsed(), Failure: failure, Refused: refused, Commit: x.commit}
	}
}

// areaOf returns the area that a script belongs to. That of the realm or of a skill has one only if the realm has no other.
func areaOf(r *actions.Realm, owner state.Owner) string {
	if area, _, isInArea := strings.Cut(owner.ID, "/"); isInArea {
		return area
	}
	if areas := r.Layout.Realm.Areas; len(areas) == 1 {
		return areas[0].ID
	}
	return ""
}

// A run is one call of a handler in progress. It collects effects, and carries them out only if the handler finishes.
type run struct {
	actions.Call
	realm   *actions.Realm
	machine *script.Machine
	// area is the area that the script belongs to. The script can leave it off the front of an ID.
	area string

	effects []func()
	// steersOthers is true if the handler moves or commands a hero who is not its own.
	steersOthers bool
	// The fields below say how things will stand after the effects, so that a handler cannot take one
	// thing twice.
	flags     []pendingFlags
	heroes    []*pendingHero
	rooms     map[content.RoomID]*pendingRoom
	lists     []pendingList
	values    map[pendingValue]int
	timersSet int
}

// These are the prices of effects, in a script's steps, which reflect the work that each costs the server.
const (
	readSteps = 20
	// talkSteps is the price of saying something. Each byte that is said costs one more.
	talkSteps  = 150
	thingSteps = 150
	// monsterSteps is the price of making, moving or removing a monster.
	monsterSteps = 400
	// heroSteps is the price of saving a hero and redrawing their panel, unless the handler was called for that hero.
	heroSteps = 500
	moveSteps = 1_000
)

func (x *run) arguments() []script.Value {
	hero := x.heroValue(x.hero())
	switch detail := x.Detail.(type) {
	case nil:
		if content.TakesNoArguments(x.Handler) {
			return nil
		}
		return []script.Value{hero}
	case actions.ItemKind:
		return []script.Value{hero, x.itemValue(string(detail))}
	case *state.Monster:
		return []script.Value{hero, x.monsterValue(detail)}
	case actions.SkillUse:
		return []script.Value{x.actorValue(detail.User), x.actorValue(detail.Target), detail.Words}
	}
	return []script.Value{hero, x.Detail}
}

// actorValue returns an actor's object, or None for one who has left the realm or who was only called to a fight.
func (x *run) actorValue(a actions.Actor) script.Value {
	if a.Monster != nil {
		return x.monsterValue(a.Monster)
	}
	if a.Hero != nil && x.realm.IsPresent(a) {
		return x.heroValue(a.Hero)
	}
	return nil
}

// hero returns the hero whom the handler was called for, or nil.
func (x *run) hero() *game.Hero { return x.realm.Hero(x.Hero) }

func (x *run) charge(steps int) error { return x.machine.Charge(steps) }

// later queues an effect, which is carried out only if the handler finishes.
func (x *run) later(effect func()) { x.effects = append(x.effects, effect) }

// laterFor queues an effect on a hero. It is skipped if an earlier effect has taken the hero out of the realm.
func (x *run) laterFor(h *game.Hero, effect func()) {
	x.later(func() {
		if x.realm.IsPresent(actions.Hero(h)) {
			effect()
		}
	})
}

func (x *run) commit() (acted bool) {
	for _, pending := range x.flags {
		x.commitFlags(pending)
	}
	for _, pending := range x.lists {
		x.realm.MarkStepChanged()
		x.realm.Lists.Set(pending.key, pending.entries)
	}
	for _, effect := range x.effects {
		x.realm.MarkStepChanged()
		effect()
	}
	if x.timersSet > 0 {
		x.realm.Scripts.SetAlarm()
	}
	return len(x.effects) > 0
}

// redraw shows the handler's hero a change in their room at once. The panels of others follow when they are next told something.
func (x *run) redraw(room content.RoomID) {
	if h := x.hero(); h != nil && h.Room == room {
		x.realm.HeroChanged(h)
	}
}

// fullID returns "area/id" for an ID as a script writes it.
func (x *run) fullID(id script.Value) string {
	if strings.Contains(id.(string), "/") {
		return id.(string)
	}
	return x.area + "/" + id.(string)
}

// shortID is the reverse of fullID.
func (x *run) shortID(id string) string { return strings.TrimPrefix(id, x.area+"/") }

func (x *run) unknown(what string, id script.Value) error {
	if x.area == "" && !strings.Contains(id.(string), "/") {
		return fmt.Errorf(`there is no %s %.80q: this script is in no area, so write "AREA/%.80s"`, what, id, id)
	}
	return fmt.Errorf("there is no %s %.80q", what, id)
}

func (x *run) roomNamed(id script.Value) (*content.Room, error) {
	if room := x.realm.Layout.Room(content.RoomID(x.fullID(id))); room != nil {
		return room, nil
	}
	return nil, x.unknown("room", id)
}

// itemNamed also finds the items that every realm has, which are in no area.
func (x *run) itemNamed(id script.Value) (*content.Item, error) {
	items := x.realm.Catalog.Items
	if item := cmp.Or(items[x.fullID(id)], items[id.(string)]); item != nil {
		return item, nil
	}
	return nil, x.unknown("item", id)
}

// amountOf reads an argument that cannot be negative.
func amountOf(v script.Value) (int, error) {
	if v.(int) < 0 {
		return 0, errors.New("an amount cannot be less than 0")
	}
	return v.(int), nil
}

// maxSpeech is how many bytes a script can say at once.
const maxSpeech = 2000

// speech pays for text to be shown to a number of heroes, and cleans each of its lines.
func (x *run) speech(v script.Value, readers int) (string, error) {
	words := v.(string)
	if len(words) > maxSpeech {
		return "", fmt.Errorf("a script says at most %d bytes at once", maxSpeech)
	}
	if err := x.charge(len(words) + 20*strings.Count(words, "\n") + 3*min(readers, 500)); err != nil {
		return "", err
	}
	lines := strings.Split(words, "\n")
	for i := range lines {
		lines[i] = text.Clean(lines[i])
	}
	return strings.Clone(strings.Join(lines, "\n")), nil
}

// chargeVisit pays for bringing a room up to date, and for telling those in it of a change.
func (x *run) chargeVisit(room *content.Room) error {
	steps := 40 + 4*len(room.Exits) + 10*countPlaced(room.Items) + 20*min(len(x.realm.Near(room.ID)), game.CrowdSize)
	for _, spawn := range room.Monsters {
		steps += 40 + 10*countPlaced(spawn.Carries)
	}
	if current := x.realm.Peek(room.ID); current != nil {
		steps += 8 * (len(current.Floor) + len(current.Monsters))
	}
	return x.charge(steps)
}

// chargeShowing pays for the prose that a hero reads on coming to a room.
func (x *run) chargeShowing(room *content.Room) error {
	const bytesPerStep = 16
	prose := 0
	for _, placement := range room.Items {
		prose += len(x.realm.Catalog.Item(placement.Kind).Line)
	}
	for _, spawn := range room.Monsters {
		prose += len(x.realm.Catalog.Monsters[spawn.Kind].Line)
	}
	return x.charge((len(room.Description) + min(prose, 2*view.MaxListBytes)) / bytesPerStep)
}

func countPlaced(placements []content.Placement) int {
	count := len(placements)
	for i := 0; i < len(placements) && count < script.MaxSteps; i++ {
		count += countPlaced(placements[i].Inside)
	}
	return count
}
