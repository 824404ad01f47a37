package build

import (
	"context"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
	"catacomb/internal/game"
)

// A size is what some definitions count for against a quota.
type size [measureCount]int

const (
	areaCount = iota
	roomCount
	monsterCount
	itemCount
	shopCount
	questCount
	prerequisiteCount
	placedCount
	byteCount
	scriptBytes
	measureCount
)

var (
	measureNames = [measureCount]string{
		"areas", "rooms", "monsters", "items", "shops", "quests", "entries in quests' after lists",
		"placed monsters and items", "bytes of text", "bytes of compiled scripts",
	}
	kindMeasures = map[native.Kind]int{
		native.AreaKind: areaCount, native.RoomKind: roomCount, native.MonsterKind: monsterCount,
		native.ItemKind: itemCount, native.ShopKind: shopCount, native.QuestKind: questCount,
	}
)

func (s size) plus(other size, times int) size {
	for i := range s {
		s[i] += times * other[i]
	}
	return s
}

// A quota is its owner's, for each realm.
type quota struct {
	realms  int
	most    size
	history int // bytes
}

var (
	openQuota    = quota{3, size{20, 500, 300, 500, 50, 100, 300, 5000, 1 << 20, 2 << 20}, 4 << 20}
	builderQuota = quota{20, size{2000, 50_000, 20_000, 20_000, 2000, 1000, 2000, 500_000, 64 << 20, content.MaxScriptsSize}, 64 << 20}
)

// These bound what the actor does when a hero first comes near a room.
const (
	maxExits     = 20
	maxInRoom    = 150 // monsters and things, with all that is inside or carried
	maxLoot      = 10
	maxBodyBytes = 200_000
	maxBuilders  = 50 // of one realm
)

func (s *Workshop) quotaOf(ctx context.Context, owner game.HeroID) (quota, error) {
	isBuilder, err := s.db().IsBuilder(ctx, owner)
	if isBuilder || !s.ForAll {
		return builderQuota, err
	}
	return openQuota, err
}

// allows lets a draft that is over its quota shrink.
func (q quota) allows(before, after size) error {
	for i, most := range q.most {
		if after[i] > most && after[i] > before[i] {
			return Refuse("That would make %d %s, and this realm's quota is %d.", after[i], measureNames[i], most)
		}
	}
	return nil
}

// sizeOf leaves out the script, which must be compiled to be measured.
func sizeOf(d *edit.Definition, body string) (s size) {
	if measure, isCounted := kindMeasures[d.Kind]; isCounted {
		s[measure] = 1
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

// checkSize lets be what came too large from another world, while it does not grow.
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
