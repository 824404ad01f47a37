// Package stock holds the monsters, items and callings that come with the server. The built-in games use its catalog,
// and the readers of realms add its callings to each realm.
package stock

import (
	_ "embed"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"catacomb/internal/content"
)

var (
	//go:embed monsters.toml
	monsters string
	//go:embed items.toml
	items string
	//go:embed callings.toml
	callings string
)

// Catalog holds all the stock definitions. A mistake in the embedded files causes a panic at startup, which every test
// would find.
var Catalog = loadCatalog()

func loadCatalog() *content.Catalog {
	catalog := mustDecode[content.Catalog](monsters + items + callings)
	catalog.PackSize = 4
	catalog.Money = "gold"
	if err := catalog.Index(); err != nil {
		panic(err)
	}
	return &catalog
}

func mustDecode[T any](file string) (decoded T) {
	if err := toml.NewDecoder(strings.NewReader(file)).DisallowUnknownFields().Decode(&decoded); err != nil {
		panic(err)
	}
	return decoded
}
