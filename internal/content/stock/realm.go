package stock

import (
	_ "embed"
	"maps"

	"catacomb/internal/content"
)

//go:embed realm.toml
var realmFile string

var realmRules = mustDecode[struct {
	Pack   int                             `toml:"pack"`
	Money  string                          `toml:"money"`
	Growth content.Growth                  `toml:"growth"`
	Learns map[string][]content.SkillGrant `toml:"learns"`
	Skills map[string]*content.Skill       `toml:"skill"`
}](realmFile)

// ForRealm builds the catalog of a realm from its monsters and items, and from the stock callings with their skills and
// starting gear. It fills in the monsters' default numbers. The catalog takes over both maps.
func ForRealm(monsters map[string]*content.MonsterKind, items map[string]*content.Item) (*content.Catalog, error) {
	catalog := &content.Catalog{
		Monsters: monsters, Items: items, Callings: cloneValues(Catalog.Callings), Skills: cloneValues(Catalog.Skills),
		PackSize: realmRules.Pack, Money: realmRules.Money,
	}
	maps.Copy(catalog.Skills, cloneValues(realmRules.Skills))
	for id, calling := range catalog.Callings {
		calling.Growth = realmRules.Growth
		calling.Learns = realmRules.Learns[id]
		calling.Unlock = 0
		for _, gear := range calling.Gear {
			items[gear] = new(*Catalog.Items[gear])
			// If starting gear had a price, players could make new heroes just to sell it.
			items[gear].Price = 0
		}
	}
	for _, monster := range monsters {
		monster.FillFromLevel()
	}
	return catalog, catalog.Index()
}

// cloneValues copies each value, so that a new catalog can be indexed while other goroutines read the originals.
func cloneValues[T any](all map[string]*T) map[string]*T {
	copied := make(map[string]*T, len(all))
	for id, value := range all {
		copied[id] = new(*value)
	}
	return copied
}

// RealmPackSize is the PackSize of every realm's catalog.
func RealmPackSize() int { return realmRules.Pack }
