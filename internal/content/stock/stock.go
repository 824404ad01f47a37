// Package stock holds the monsters and items that come with the server, and the rules of the Descent, which uses them.
// The default callings of a realm take their starting gear from here too.
package stock

import (
	"cmp"
	_ "embed"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"catacomb/internal/content"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/ruleset"
)

var (
	//go:embed monsters.toml
	monsters string
	//go:embed items.toml
	items string
	//go:embed rules.toml
	descentRules string
)

// Catalog holds all the stock definitions. A mistake in the embedded files causes a panic at startup, which every test
// would find.
var Catalog = loadCatalog()

func loadCatalog() *content.Catalog {
	catalog := new(content.Catalog)
	err := toml.NewDecoder(strings.NewReader(monsters + items)).DisallowUnknownFields().Decode(catalog)
	if err == nil {
		err = catalog.Index(rules.MustCompile(rules.MustDecode("rules.toml", descentRules, 0)))
	}
	if err != nil {
		panic(err)
	}
	return catalog
}

// ForRealm builds the catalog of a realm from its rules, monsters and items. It adds the stock items that the callings start with,
// and fills in the monsters' default numbers. The catalog takes over both maps.
func ForRealm(realmRules *ruleset.Ruleset, monsters map[string]*content.MonsterKind, items map[string]*content.Item) (*content.Catalog, error) {
	for _, calling := range realmRules.Callings.All {
		for _, id := range calling.Gear {
			if original := Catalog.Items[id]; original != nil {
				items[id] = gearFor(realmRules, original)
			}
		}
	}
	if realmRules.Monsters.CorpseSeconds > 0 {
		items[content.CorpseID] = &content.Item{
			Name:      realmRules.Words.Text("corpse_name"),
			RealmItem: content.RealmItem{Keywords: realmRules.Words.Text("corpse_keywords"), Fixed: true, Holds: content.MaxThings},
		}
	}
	for _, monster := range monsters {
		monster.FillFromLevel(realmRules)
	}
	catalog := &content.Catalog{Monsters: monsters, Items: items}
	return catalog, catalog.Index(realmRules)
}

// gearFor returns a realm's own copy of a stock item.
func gearFor(realmRules *ruleset.Ruleset, original *content.Item) *content.Item {
	item := new(*original)
	// If starting gear had a price, players could make new heroes just to sell it.
	item.Price = 0
	if key := "gear_" + strings.ReplaceAll(item.ID, "-", "_"); realmRules.Words.Has(key) {
		item.Name = realmRules.Words.Text(key)
	}
	changes := realmRules.Gear[item.ID]
	item.Damage = cmp.Or(changes.Damage, item.Damage)
	if changes.Use != nil {
		item.Use = changes.Use
	}
	if realmRules.Slots[string(item.Slot)] == 0 {
		item.Slot = ""
	}
	return item
}
