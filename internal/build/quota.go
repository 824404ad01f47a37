package build

import (
	"context"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
	"catacomb/internal/store"
)

// A size measures some definitions in each of the ways that a quota limits.
type size [measureCount]int

// These are the indexes of a size.
const (
	areaCount = iota
	roomCount
	monsterCount
	itemCount
	shopCount
	questCount
	triggerCount
	ruleCount
	prerequisiteCount
	placedCount
	byteCount
	scriptBytes
	measureCount
)

var (
	measureNames = [measureCount]string{
		"areas", "rooms", "monsters", "items", "shops", "quests", "triggers", "rules", "entries in quests' after lists",
		"placed monsters and items", "bytes of text", "bytes of compiled scripts",
	}
	kindMeasures = map[native.Kind]int{
		native.AreaKind: areaCount, native.RoomKind: roomCount, native.MonsterKind: monsterCount,
		native.ItemKind: itemCount, native.ShopKind: shopCount, native.QuestKind: questCount, native.TriggerKind: triggerCount,
	}
)

// plus returns s with other added to it a number of times. To subtract, times is -1.
func (s size) plus(other size, times int) size {
	for i := range s {
		s[i] += times * other[i]
	}
	return s
}

// A quota limits the number of realms that a hero owns, and the size of each.
type quota struct {
	realms int
	most   size
	// history is the most bytes of history that a realm keeps.
	history int
}

// openQuota applies to ordinary heroes, on a server where anyone may build.
var openQuota = quota{
	realms: 3,
	most: size{
		areaCount: 20, roomCount: 500, monsterCount: 300, itemCount: 500, shopCount: 50, questCount: 100, triggerCount: 200,
		ruleCount: 200, prerequisiteCount: 300, placedCount: 5000, byteCount: 1 << 20, scriptBytes: 2 << 20,
	},
	history: 4 << 20,
}

// builderQuota applies to heroes whom an admin has made builders, and to everyone on a server where not all may build.
var builderQuota = quota{
	realms: 20,
	most: size{
		areaCount: 2000, roomCount: 50_000, monsterCount: 20_000, itemCount: 20_000, shopCount: 2000, questCount: 1000, triggerCount: 10_000,
		ruleCount: 1000, prerequisiteCount: 2000, placedCount: 500_000, byteCount: 64 << 20, scriptBytes: content.MaxScriptsSize,
	},
	history: 64 << 20,
}

// These limits bound the size of one definition, and so the zone's work when a hero first comes near a room.
const (
	maxExits = 20
	// maxInRoom counts monsters and items, including all that they hold or carry.
	maxInRoom    = 150
	maxLoot      = 10
	maxBodyBytes = 200_000
)

// maxBuilders is the most builders that one realm may have.
const maxBuilders = 50

// quotaOf returns the quota of a realm. An admin has chosen the owner of an adopted realm, as they choose a builder.
func (s *Service) quotaOf(ctx context.Context, row store.Draft) (quota, error) {
	isBuilder, err := s.db().IsBuilder(ctx, row.Owner)
	if isBuilder || row.IsAdopted() || !s.AnyoneMayBuild {
		return builderQuota, err
	}
	return openQuota, err
}

// allows refuses a change that grows past the quota. A draft that is already over its quota may still shrink.
func (q quota) allows(before, after size) error {
	for i, most := range q.most {
		if after[i] > most && after[i] > before[i] {
			return Refuse("That would make %d %s, and this realm's quota is %d.", after[i], measureNames[i], most)
		}
	}
	return nil
}

// sizeOf measures a definition, except for its script, which must be compiled to be measured.
func sizeOf(d *edit.Definition, body string) (s size) {
	if measure, isCounted := kindMeasures[d.Kind]; isCounted {
		s[measure] = 1
	}
	if d.Kind.IsRule() {
		s[ruleCount] = 1
	}
	s[byteCount] = len(body)
	switch d.Kind {
	case native.RoomKind:
		room := edit.As[format.Room](d)
		s[placedCount] = countItems(room.Items)
		for _, spawn := range room.Monsters {
			s[placedCount] += max(1, spawn.Count) * (1 + countItems(spawn.Carries))
		}
	case native.QuestKind:
		s[prerequisiteCount] = len(edit.As[format.Quest](d).After)
	case native.MonsterKind:
		s[placedCount] = countItems(edit.As[format.Monster](d).Loot)
	}
	return s
}

func countItems(placed []format.Placement) (count int) {
	const plenty = 1 << 20
	for _, p := range placed {
		count = min(plenty, count+max(1, p.Count)*(1+countItems(p.Inside)))
	}
	return count
}

// checkSize refuses a definition that is too large. One that was copied from another world may stay too large, but may not grow.
func checkSize(d *edit.Definition, before, after size) error {
	grows := after[placedCount] > before[placedCount]
	switch {
	case after[byteCount] > max(maxBodyBytes, before[byteCount]):
		return Refuse("The %s would have %d bytes of text, and the most is %d.", d.Key, after[byteCount], maxBodyBytes)
	case d.Kind == native.RoomKind && len(edit.As[format.Room](d).Exits) > maxExits:
		return Refuse("A room can have %d exits.", maxExits)
	case d.Kind == native.RoomKind && grows && after[placedCount] > maxInRoom:
		return Refuse("A room can have %d monsters and things, counting what they hold.", maxInRoom)
	case d.Kind == native.MonsterKind && grows && after[placedCount] > maxLoot:
		return Refuse("A monster's loot can be %d things.", maxLoot)
	}
	return nil
}
