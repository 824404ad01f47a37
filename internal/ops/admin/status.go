package admin

import (
	"maps"
	"math"
	"slices"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/store/records"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

type statusCommand struct{ jsonFlag }

func (statusCommand) Help() string { return "Example: mud admin status --json" }

type status struct {
	Version string `json:"version"`
	Uptime  int    `json:"uptime_seconds"`
	Players int    `json:"players"`
	Zones   int    `json:"zones"`
	// Storage is "ok", or "failing: " followed by the cause.
	Storage   string          `json:"storage"`
	Catacombs []wire.ZoneInfo `json:"shared_catacombs"`
	Nodes     []wire.NodeInfo `json:"world_nodes,omitempty"`
	// Due maps "reseed" and "shutdown" to the time at which their countdowns end, in Unix milliseconds.
	Due map[string]int64 `json:"due_ms,omitempty"`
}

// maxListedCatacombs keeps a busy server's status to one screen.
const maxListedCatacombs = 10

func (c *statusCommand) Run(in *invocation) error {
	overview, err := in.World.Ask(in.ctx, wire.Query{Op: wire.GetOverview})
	if err != nil {
		return err
	}
	uptime := time.Since(in.Started).Round(time.Second)
	s := status{
		Version:   in.Version,
		Uptime:    int(uptime.Seconds()),
		Players:   overview.Count,
		Zones:     overview.Running,
		Storage:   "ok",
		Catacombs: overview.Catacombs,
		Nodes:     overview.Nodes,
		Due:       in.countdownEnds(),
	}
	if overview.SaveError != "" {
		s.Storage = "failing: " + overview.SaveError
	}
	if c.JSON {
		return in.printJSON(s)
	}
	in.printStatus(s, uptime)
	return nil
}

// countdownEnds returns the value for status.Due.
func (in *invocation) countdownEnds() map[string]int64 {
	stored, _ := in.Store.AdminRules(in.ctx, store.Scheduled) // The status reports a failing database in its Storage field.
	ends := make(map[string]int64)
	for _, cd := range []countdown{reseedCountdown, in.shutdownCountdown()} {
		if i := slices.IndexFunc(stored, func(rule store.AdminRule) bool { return rule.Subject == cd.key }); i >= 0 {
			ends[cd.command] = stored[i].Until
		}
	}
	return ends
}

func (in *invocation) printStatus(s status, uptime time.Duration) {
	in.printf("Version: %s\nUp: %s\nPlayers: %d\nZones: %d\nStorage: %s", s.Version, uptime, s.Players, s.Zones, s.Storage)
	for _, command := range slices.Sorted(maps.Keys(s.Due)) {
		left := records.FormatDuration(s.Due[command] - time.Now().UnixMilli())
		in.printf("Pending: a %s in %s; %[1]s --cancel calls it off.", command, left)
	}
	for _, node := range s.Nodes {
		in.printf("World node %d: %s, %s", node.ID, text.Count(node.Players, "player", "players"), text.Count(node.Zones, "zone", "zones"))
	}
	for i, zone := range s.Catacombs {
		if i == maxListedCatacombs {
			in.printf("... and %d more; --json lists them all.", len(s.Catacombs)-i)
			break
		}
		in.printf("Shared catacomb: size %d, seed %d, %s, %s", zone.Spec.Size, zone.Seed,
			text.Count(zone.Heroes, "hero", "heroes"), text.Count(zone.Monsters, "monster", "monsters"))
	}
}

type whoCommand struct{ jsonFlag }

func (whoCommand) Help() string { return "Example: mud admin who --json" }

type whoRow struct {
	Name      string    `json:"name"`
	Transport string    `json:"transport"`
	Address   string    `json:"address"`
	Key       string    `json:"key,omitempty"`
	Game      game.Spec `json:"game"`
}

func (c *whoCommand) Run(in *invocation) error {
	answer, err := in.World.Ask(in.ctx, wire.Query{Op: wire.Who, Limit: math.MaxInt})
	if err != nil {
		return err
	}
	rows := []whoRow{}
	table := [][]string{{"NAME", "VIA", "ADDRESS", "PLACE", "KEY"}}
	for _, hero := range answer.Heroes {
		rows = append(rows, whoRow{Name: hero.Name, Transport: hero.Transport, Address: hero.Address, Key: hero.Key, Game: hero.Spec})
		table = append(table, []string{hero.Name, hero.Transport, hero.Address, hero.Spec.String(), hero.Key})
	}
	return c.print(in, rows, table, "Nobody is online.")
}
