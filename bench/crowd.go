//go:build linux

package main

import (
	"fmt"
	"strconv"
	"time"
)

// These are the names of the crowds that are compared.
const (
	realGames  = "mud, playing"
	twoRooms   = "mud, two rooms"
	floorCrowd = "floor, two rooms"
)

// A server carries a rate if the p99 of its replies stays under this many microseconds.
const slowReply = 100_000

// A crowdResult is a crowd's sample at the usual rate, which is a command from each player every two seconds.
type crowdResult struct {
	sample
	// peakMiB is the most memory that the server had held by the end of that sample.
	peakMiB float64
	// capacity is the highest rate that the server carried.
	capacity int
}

// A crowdLoad plays a crowd at a rate.
type crowdLoad func(perSecond int, span time.Duration) sample

// crowd measures ten thousand players at once. The load generator has too few file descriptors for two crowds, so they take turns.
func (b *bench) crowd() {
	b = b.countingBytes()
	players := b.players(b.Players)
	names := b.selectServers(floorCrowd, twoRooms, realGames)
	results := make(map[string]crowdResult)
	outcome := "Nobody was dropped, and in two rooms no line was lost."
	for _, name := range names {
		b.progress("starting %s with %d players", name, players)
		if name == realGames {
			var played string
			results[name], played = b.playingCrowd(players)
			outcome += played
			continue
		}
		var t *target
		if name == floorCrowd {
			t = b.startFloor(name, 2*playersPerRoom)
		} else {
			t = b.startHalls(name, 2*playersPerRoom)
		}
		t.addBots(players, telnet, screenSSH).spread()
		results[name] = b.measureCrowd(t, t.playTwoRooms)
		t.close()
	}
	title := fmt.Sprintf("### %d players, half on SSH with the full screen\n\nAll but the capacity is at %d commands a second. %s",
		players, players/2, outcome)
	reportCrowds(title, names, results)
}

func (b *bench) playingCrowd(players int) (result crowdResult, played string) {
	worlds, title := b.writeLargeWorld()
	c := b.startPlaying(realGames, worlds, newRealmGuide(worlds), players)
	defer c.close()
	// The crowd scatters first.
	c.play(players/2, b.span(b.CrowdSpan))
	c.takeTally()
	result = b.measureCrowd(c.target, c.play)
	tally := c.takeTally()
	if !b.Quick {
		tally.requireEveryActivity()
	}
	return result, fmt.Sprintf(" The playing crowd, half of it in %s, had %s.", title, tally)
}

// measureCrowd plays at the usual rate, and then steps the rate up while the server carries it, or down until it does.
func (b *bench) measureCrowd(t *target, load crowdLoad) (result crowdResult) {
	span := b.span(b.CrowdSpan)
	play := func(perSecond int) sample {
		s := load(perSecond, span)
		b.progress("%s at %d/s: %.0f µs of CPU, %.0f bytes, replies in %s ms", t.name, perSecond, s[cpu], s[allocated],
			millis(s[p50], s[p99], s[worst]))
		return s
	}
	usual := len(t.bots) / 2
	b.saveProfile(t, "crowd before", allocationProfile)
	go b.saveProfileAfter(span/4, t, "crowd", fmt.Sprintf("profile?seconds=%.0f", max(1, span.Seconds()/2)))
	result.sample = play(usual)
	result.peakMiB = t.processes[0].kibibytes("VmHWM") / 1024
	b.saveProfile(t, "crowd after", allocationProfile)
	if b.OneRate || b.Quick {
		return result
	}

	step := usual / 10
	if result.sample[p99] < slowReply {
		result.capacity = usual
		for play(result.capacity + step)[p99] < slowReply {
			result.capacity += step
		}
		return result
	}
	result.capacity = usual - step
	for result.capacity > 0 && play(result.capacity)[p99] >= slowReply {
		result.capacity -= step
	}
	return result
}

func reportCrowds(title string, names []string, r map[string]crowdResult) {
	heading(title, "Crowd", "Capacity, a second", "µs of CPU a command", "Bytes allocated", "Peak MiB", "Collections",
		"Reply, ms: median, p99", "Talk overheard", "Moves overheard")
	for _, name := range names {
		s := r[name].sample
		bytes := noDecimals(s[allocated])
		if name == floorCrowd {
			bytes = ""
		}
		row(name, strconv.Itoa(r[name].capacity), noDecimals(s[cpu]), bytes, noDecimals(r[name].peakMiB), noDecimals(s[collections]),
			millis(s[p50], s[p99]), millis(s[talkMedian], s[talkP99]), millis(s[moveMedian], s[moveP99]))
	}
	floor, playing := r[floorCrowd], r[realGames]
	report([]goal{
		atLeast("two rooms: capacity against the floor's", float64(r[twoRooms].capacity), float64(floor.capacity), 0.85),
		atLeast("playing: capacity against the floor's", float64(playing.capacity), float64(floor.capacity), 0.7),
		atMost("playing: CPU against the floor's", playing.sample[cpu], floor.sample[cpu], 1.15),
		{measure: "playing: allocated for a command", value: playing.sample[allocated], bound: 2000, unit: " B"},
		{measure: "playing: peak memory", value: playing.peakMiB, bound: 900, unit: " MiB"},
	})
}
