// Package shop sells callings, relics and titles at the camp, for banked gold. The command table calls it.
package shop

import (
	"fmt"
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/noun"
	"catacomb/internal/games"
	"catacomb/internal/text"
	"catacomb/session/internal/account"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/player"
)

// minNameLength keeps a stray letter or two from buying something, since a purchase cannot be undone.
const minNameLength = 3

var headings = map[game.WareSort]string{
	game.CallingWare: "Callings:",
	game.RelicWare:   "More relics to find:",
	game.TitleWare:   "Titles:",
}

// A Shop serves one player. What they have bought and spent is kept in their settings.
type Shop struct {
	player  *player.Player
	conv    *conversation.Conversation
	account *account.Account
	offer   games.Offer
}

// New returns the shop for a player.
func New(p *player.Player, acct *account.Account, offer games.Offer) *Shop {
	return &Shop{player: p, conv: p.Conv, account: acct, offer: offer}
}

func (s *Shop) wares() []game.Ware {
	var wares []game.Ware
	for _, g := range s.offer.Games() {
		wares = append(wares, g.Wares...)
	}
	return wares
}

// WareNames lists all that the shop sells.
func (s *Shop) WareNames() []string {
	var all []string
	for _, ware := range s.wares() {
		all = append(all, ware.Name)
	}
	return all
}

// Buy runs the buy command. Spent gold is counted apart from banked gold, so that buying never lowers a score.
func (s *Shop) Buy(name string) error {
	totals, err := s.player.Store.Totals(s.conv.Ctx, s.player.Hero.ID)
	if err != nil {
		return s.player.StoreFailed("Your gold cannot be counted", err)
	}
	balance := totals.ToSpend(s.conv.Settings)
	if name == "" {
		s.list(balance)
		return nil
	}
	matches := noun.Match(noun.Parse("all "+name), s.wares(), func(w game.Ware) (string, string) { return w.Name, w.Name })
	if len(matches) != 1 || len(name) < minNameLength {
		return s.conv.Reject("Type buy alone for the list, and then buy and the name of one thing.")
	}
	return s.sell(matches[0], balance)
}

// sell gives the hero a ware. A title that they already own is worn again for nothing.
func (s *Shop) sell(ware game.Ware, balance int) error {
	settings := &s.conv.Settings
	before := *settings
	owned := slices.Contains(settings.Bought, ware.ID)
	switch {
	case owned && ware.Sort != game.TitleWare:
		return s.conv.Reject("You have bought that already.")
	case !owned && ware.Price > balance:
		return s.conv.Reject("That costs %d gold, and you have %d to spend.", ware.Price, balance)
	case !owned:
		balance -= ware.Price
		settings.Bought = append(slices.Clip(settings.Bought), ware.ID)
		settings.Spent += ware.Price
	}
	if ware.Sort == game.TitleWare {
		settings.Title = ware.Name
	}
	if err := s.account.StoreSettings(); err != nil {
		*settings = before
		return s.player.StoreFailed("Nothing is bought", err)
	}
	s.conv.Notify(fmt.Sprintf("%s You have %d gold left to spend.", s.receipt(ware), balance))
	if !s.player.Hero.Registered {
		s.conv.Hint("You are a guest. Type password to keep this hero, and what they have bought.")
	}
	return s.player.SendHeroIfChanged()
}

func (s *Shop) receipt(ware game.Ware) string {
	switch ware.Sort {
	case game.CallingWare:
		return "You can now be a " + ware.Name + "."
	case game.RelicWare:
		return "Shrines and pedlars may now offer you the " + ware.Name + "."
	}
	return "You are now " + s.player.Hero.Name + " " + ware.Name + "."
}

func (s *Shop) list(balance int) {
	intro := fmt.Sprintf("You have %d gold to spend. Spending it lowers no board. Type buy and a name.", balance)
	blocks := []event.Block{event.Lines(intro)}
	var section game.WareSort
	for _, ware := range s.wares() {
		if ware.Sort != section {
			section = ware.Sort
			blocks = append(blocks, event.Heading(headings[section]))
		}
		blocks = append(blocks, s.describe(ware, balance))
	}
	s.conv.Report(blocks...)
}

func (s *Shop) describe(ware game.Ware, balance int) event.Block {
	price := fmt.Sprint(ware.Price, " gold")
	var buttons []event.Choice
	owned := slices.Contains(s.conv.Settings.Bought, ware.ID)
	switch {
	case owned && ware.Sort == game.TitleWare:
		price = "yours, and free to wear again"
		buttons = []event.Choice{{Label: "Wear", Line: "buy " + ware.Name}}
	case owned:
		price = "yours"
	case ware.Price <= balance:
		buttons = []event.Choice{{Label: "Buy", Line: "buy " + ware.Name}}
	case balance > 0:
		price += fmt.Sprintf(", and you need %d more", ware.Price-balance)
	}
	return event.Lines("  "+text.Capitalize(ware.Name)+" ("+price+"): "+ware.About+".", buttons...)
}
