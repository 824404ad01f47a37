package display

import (
	"sync"

	"github.com/charmbracelet/x/ansi"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/text"
)

// panelWords are the terminal's own words in one language. They are rendered once, so that a redraw looks nothing up.
type panelWords struct {
	catalog *wording.Catalog

	health, level, xp, enemy                          string
	here, onlyYou, tooDark, exits, noExits            string
	shop, area, party, fallen, away                   string
	pack, packEmpty, wears, waiting                   string
	shiftArrowsWalk, tabToWalk, arrowsWalk, tabToType string
	walkPrompt                                        string
	// shortDirections maps the English name of each direction to its abbreviation.
	shortDirections map[string]string
}

var englishPanelWords = sync.OnceValue(func() *panelWords { return newPanelWords(nil) })

func newPanelWords(catalog *wording.Catalog) *panelWords {
	const maxPhraseCells = 40
	fit := func(phrase string, cells int) string { return ansi.Truncate(text.Clean(phrase), cells, "") }
	phrase := func(key string) string { return fit(catalog.Text(key), maxPhraseCells) }
	label := func(key string) string { return fit(catalog.Text(key), maxLabelCells) }
	w := &panelWords{
		catalog: catalog,

		health: label("client_health"), level: label("client_level"), xp: label("client_xp"), enemy: label("client_enemy"),
		here: label("client_here"), onlyYou: phrase("client_only_you"), tooDark: phrase("client_too_dark"),
		exits: label("client_exits"), noExits: phrase("client_no_exits"), shop: label("client_shop"), area: label("client_area"),
		party: label("client_party"), fallen: phrase("client_fallen"), away: phrase("client_away"),
		pack: label("client_pack"), packEmpty: phrase("client_pack_empty"), wears: label("client_wears"),
		waiting:         phrase("client_waiting_lines"),
		shiftArrowsWalk: phrase("client_shift_arrows_walk"), tabToWalk: phrase("client_tab_to_walk"),
		arrowsWalk: phrase("client_arrows_walk"), tabToType: phrase("client_tab_to_type"),
		walkPrompt: label("client_walk_prompt") + "> ",

		shortDirections: make(map[string]string, len(content.Directions)),
	}
	for _, direction := range content.Directions {
		w.shortDirections[direction.Name] = label("client_short_" + direction.Name)
	}
	return w
}
