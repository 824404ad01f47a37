package session

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/noun"
	"catacomb/internal/text"
)

func allWares() (wares []game.Ware) {
	for _, g := range game.All() {
		wares = append(wares, g.Wares...)
	}
	return wares
}

func wareNames() (names []string) {
	for _, ware := range allWares() {
		names = append(names, ware.Name)
	}
	return names
}

// buy spends banked gold. The total that boards and score show never falls: what is spent is counted beside it.
func (a account) buy(typed string) error {
	totals, err := a.host.Store.Totals(a.ctx, a.hero.ID)
	if err != nil {
		return a.storeFailed("Your gold cannot be counted", err)
	}
	purse := totals.Gold - a.settings.Spent
	if typed == "" {
		a.listWares(purse)
		return nil
	}
	// What is bought is bought for good, so the words must fit one thing alone.
	named := noun.Match(noun.Parse("all "+typed), allWares(), func(w game.Ware) (string, string) { return w.Name, w.Name })
	if len(named) != 1 || len(typed) < 3 {
		return a.reject("Type buy alone for the list, and then buy and the name of one thing.")
	}
	ware := named[0]
	before := a.settings
	switch owned := slices.Contains(before.Bought, ware.ID); {
	case owned && ware.Sort != game.TitleWare:
		return a.reject("You have bought that already.")
	case !owned && ware.Price > purse:
		return a.reject("That costs %d gold, and you have %d to spend.", ware.Price, purse)
	case !owned:
		purse -= ware.Price
		a.settings.Bought = append(slices.Clip(before.Bought), ware.ID)
		a.settings.Spent = before.Spent + ware.Price
	}
	if ware.Sort == game.TitleWare {
		a.settings.Title = ware.Name
	}
	if err := a.storeSettings(); err != nil {
		a.settings = before
		return a.storeFailed("Nothing is bought", err)
	}
	a.notify(fmt.Sprintf("%s You have %d gold left to spend.", a.receipt(ware), purse))
	if !a.hero.Lasting {
		a.hint("You are a guest. Type password to keep this hero, and what they have bought.")
	}
	return a.update()
}

func (a account) receipt(ware game.Ware) string {
	switch ware.Sort {
	case game.CallingWare:
		return "You can now be a " + ware.Name + "."
	case game.RelicWare:
		return "Shrines and pedlars may now offer you the " + ware.Name + "."
	}
	return "You are now " + a.hero.Name + " " + ware.Name + "."
}

var wareHeadings = map[game.WareSort]string{
	game.CallingWare: "Callings:", game.RelicWare: "More relics to find:", game.TitleWare: "Titles:",
}

func (a account) listWares(purse int) {
	blocks := []event.Block{event.Lines(fmt.Sprintf("You have %d gold to spend. Spending it lowers no board. Type buy and a name.", purse))}
	var sort game.WareSort
	for _, ware := range allWares() {
		if ware.Sort != sort {
			sort = ware.Sort
			blocks = append(blocks, event.Heading(wareHeadings[ware.Sort]))
		}
		price := fmt.Sprint(ware.Price, " gold")
		buttons := []event.Choice{{Label: "Buy", Line: "buy " + ware.Name}}
		if owned := slices.Contains(a.settings.Bought, ware.ID); owned && sort == game.TitleWare {
			price = "yours, and free to wear again"
			buttons[0].Label = "Wear"
		} else if owned {
			price = "yours"
			buttons = nil
		} else if ware.Price > purse {
			buttons = nil
		}
		blocks = append(blocks, event.Lines("  "+text.Capitalize(ware.Name)+" ("+price+"): "+ware.About+".", buttons...))
	}
	a.report(blocks...)
}

// loadoutFor reads the calling that follows the name of a game that has them.
// With no server there is no bank, so every calling is free.
func (l *lobby) loadoutFor(start game.Start, args string) (*game.Loadout, error) {
	catalog := start.Spec.Game().Catalog
	if catalog == nil {
		return nil, nil
	}
	loadout := &game.Loadout{Unlocks: l.settings.Bought}
	if l.host.Solo != nil {
		loadout.Unlocks = slices.Sorted(maps.Keys(catalog.Callings))
	}
	args = strings.TrimPrefix(strings.TrimPrefix(text.Trim(args), "as "), "a ")
	if args == "" {
		return loadout, nil
	}
	calling := catalog.CallingNamed(args)
	switch {
	case calling == nil:
		var names []string
		for _, c := range catalog.AllCallings {
			names = append(names, c.ID)
		}
		return nil, l.reject("There is no calling called %s. The callings are %s.", args, text.List(names, "and"))
	case calling.Unlock > 0 && !start.Daily && !slices.Contains(loadout.Unlocks, calling.ID):
		return nil, l.reject("%s", game.Locked(calling))
	}
	loadout.WantedCalling = calling.ID
	return loadout, nil
}
