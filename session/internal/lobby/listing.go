package lobby

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// This file tells a player what there is to play, and where others are playing.

// bestFirst orders games for a player to choose from: the featured realm, the featured game with its variants, other realms, and
// then the rest.
func bestFirst(starts []game.Start) []game.Start {
	rank := func(start game.Start) int {
		isRealm := start.Spec.World != "" && start.Spec.Policy().SavesCharacters
		name, _ := text.CutWord(start.Name)
		switch {
		case start.Featured && isRealm:
			return 0
		case slices.ContainsFunc(starts, func(other game.Start) bool { return other.Featured && other.Name == name }):
			return 1
		case isRealm:
			return 2
		}
		return 3
	}
	ranks := make(map[string]int, len(starts))
	for _, start := range starts {
		ranks[start.Name] = rank(start)
	}
	return slices.SortedStableFunc(slices.Values(starts), func(a, b game.Start) int { return cmp.Compare(ranks[a.Name], ranks[b.Name]) })
}

func (l *Lobby) listGames() {
	if l.player.Store != nil {
		l.boards.ShowUpcoming()
	}
	starts := bestFirst(l.starts())
	if l.player.Store != nil && !l.player.At.Spec.Policy().Lobby && l.player.At.Zone != 0 {
		starts = append(starts, game.Start{Name: campName, About: l.conv.Words.Text("server_camp_about")})
	}
	var rows [][]event.Choice
	for _, start := range starts {
		line := l.conv.Words.CommandWord("play") + " " + start.Name
		rows = append(rows, []event.Choice{{Label: strings.TrimSpace(line + " " + start.Args), Line: line}, {Label: start.About}})
	}
	l.conv.Report(event.Heading(l.conv.Words.Text("server_games_heading")), event.Table(rows))
}

// showFeatured names the best games in one line, with a button for each.
func (l *Lobby) showFeatured() {
	var titles, commands []string
	var buttons []event.Choice
	for _, start := range bestFirst(l.starts()) {
		if start.Featured {
			titles = append(titles, start.Title)
			commands = append(commands, "play "+strings.Join(titleWords(start.Title), " "))
			buttons = append(buttons, event.Choice{Label: text.Capitalize(start.Title), Line: "play " + start.Name})
		}
	}
	if words := l.conv.Words; titles != nil {
		l.conv.Report(event.Lines(words.Text("server_featured", "games", words.And(titles), "commands", words.Or(commands)), buttons...))
	}
}

// These limit the line that says where others are.
const (
	maxHeroesRead  = 50
	maxPlacesNamed = 3
	maxHeroesNamed = 3
	maxWhoWait     = 250 * time.Millisecond
)

// A gathering is the other heroes who are in one place.
type gathering struct {
	place string
	spec  game.Spec
	names []string
}

func (l *Lobby) gatherings(heroes []wire.OnlineHero) (all []gathering) {
	for _, hero := range heroes {
		// A draft has a name that nobody has approved, and so is not shown unasked.
		if hero.ID == l.player.Hero.ID || hero.Zone == 0 || hero.Spec.Policy().BuildersOnly {
			continue
		}
		place := wire.PlaceName(l.conv.Words, hero.Spec)
		i := slices.IndexFunc(all, func(g gathering) bool { return g.place == place })
		if i < 0 {
			i = len(all)
			all = append(all, gathering{place: place, spec: hero.Spec})
		}
		all[i].names = append(all[i].names, hero.Name)
	}
	slices.SortStableFunc(all, func(a, b gathering) int { return len(b.names) - len(a.names) })
	return all
}

// showWhereOthersAre names the busiest places with some of their heroes, and has a button for each place that anyone may join.
func (l *Lobby) showWhereOthersAre() {
	// The player has not asked for this line, so it is left out if the world cannot answer at once.
	ctx, cancel := context.WithTimeout(l.conv.Ctx, maxWhoWait)
	defer cancel()
	answer, _ := l.player.World.Ask(ctx, wire.Query{Op: wire.Who, Limit: maxHeroesRead})
	all := l.gatherings(answer.Heroes)
	if all == nil {
		return
	}
	words := l.conv.Words
	unnamed := answer.Count - 1
	var places []string
	var buttons []event.Choice
	for _, g := range all[:min(len(all), maxPlacesNamed)] {
		names := g.names[:min(len(g.names), maxHeroesNamed)]
		unnamed -= len(names)
		places = append(places, words.Text("server_heroes_at", "names", words.And(names), "place", g.place))
		policy := g.spec.Policy()
		isOpen := policy.Admission == game.Anyone && !policy.Lobby
		if isOpen && g.spec.Kind != games.Default.Kind {
			buttons = append(buttons, event.Choice{Label: words.Text("server_join_button", "name", names[0]), Line: "join " + names[0]})
		}
	}
	l.conv.Report(event.Lines(words.Text("server_online_now", "places", strings.Join(places, "; "), "n", max(0, unnamed)), buttons...))
}
