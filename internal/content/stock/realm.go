package stock

import (
	_ "embed"
	"maps"

	"catacomb/internal/content"
)

//go:embed realm.toml
var realmFile string

var realmRules = decode[struct {
	Pack   int                             `toml:"pack"`
	Money  string                          `toml:"money"`
	Growth content.Growth                  `toml:"growth"`
	Learns map[string][]content.SkillGrant `toml:"learns"`
	Skills map[string]*content.Skill       `toml:"skill"`
}](realmFile)

// ForRealm completes a realm's monsters and items, and takes both maps into a
// catalog with the callings, their skills and the gear that they start with.
func ForRealm(creatures map[string]*content.MonsterKind, items map[string]*content.Item) (*content.Catalog, error) {
	catalog := &content.Catalog{
		Monsters: creatures, Items: items, Callings: copies(Catalog.Callings), Skills: copies(Catalog.Skills),
		PackSize: realmRules.Pack, Money: realmRules.Money,
	}
	maps.Copy(catalog.Skills, copies(realmRules.Skills))
	for id, calling := range catalog.Callings {
		calling.Growth = realmRules.Growth
		calling.Learns = realmRules.Learns[id]
		calling.Unlock = 0
		for _, gear := range calling.Gear {
			items[gear] = new(*Catalog.Items[gear])
			items[gear].Price = 0 // or each new hero would be a purse for a friend
		}
	}
	for _, creature := range creatures {
		creature.FillFromLevel()
	}
	return catalog, catalog.Index()
}

// copies lets a catalog be indexed while others are being read.
func copies[T any](all map[string]*T) map[string]*T {
	copied := make(map[string]*T, len(all))
	for id, one := range all {
		copied[id] = new(*one)
	}
	return copied
}

// RealmPackSize is the PackSize of every realm's catalog.
func RealmPackSize() int { return realmRules.Pack }
