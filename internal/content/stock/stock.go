// Package stock is the monsters, items and callings that come with the server.
package stock

import (
	_ "embed"
	"errors"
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
	catalog := new(content.Catalog)
	err := toml.NewDecoder(strings.NewReader(monsters + items + callings)).DisallowUnknownFields().Decode(catalog)
	if err = errors.Join(err, catalog.Index()); err != nil {
		panic(err)
	}
	return catalog
}()
