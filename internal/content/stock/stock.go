// Package stock is the monsters, items and callings that come with the server.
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

// Catalog is all of them. A mistake in the files stops every test, and so every release.
var Catalog = func() *content.Catalog {
	catalog := decode[content.Catalog](monsters + items + callings)
	catalog.PackSize = 4
	catalog.Money = "gold"
	if err := catalog.Index(); err != nil {
		panic(err)
	}
	return &catalog
}()

func decode[T any](file string) (decoded T) {
	if err := toml.NewDecoder(strings.NewReader(file)).DisallowUnknownFields().Decode(&decoded); err != nil {
		panic(err)
	}
	return decoded
}
