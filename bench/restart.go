//go:build linux

package main

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"golang.org/x/crypto/ssh"

	"catacomb/internal/ops/control"
)

// restart kills a server whose registered heroes are in private catacombs. It then times a new server from its start
// until one of those heroes is back in their room.
func (b *bench) restart() {
	counts := []int{b.players(1000), b.players(10_000)}
	crashed := make(map[int]string)
	keyOf := func(n int) ssh.Signer {
		return must(ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(fmt.Appendf(nil, "%032d", n))))
	}
	const stood = "at 0,1 with"
	for _, count := range counts {
		b.progress("starting %d runs", count)
		crashed[count] = b.newDataDir()
		t := b.startMud("mud", crashed[count])
		t.bots = make([]*bot, count)
		inParallel(count, func(n int) {
			bot := dial(botName+strconv.Itoa(n), t.addresses[plainSSH][0], plainSSH, keyOf(n))
			bot.do(t.login(bot.name))
			bot.do(expecting("play private 7", "at 0,0 with"))
			bot.do(expecting("east", stood))
			t.bots[n] = bot
		})
		// A run is saved at most a second after it changes.
		time.Sleep(time.Second)
		t.close()
		// The directory will be copied, and a socket cannot be.
		check(control.Remove(crashed[count]))
	}
	runs := make(map[int][]float64)
	for i := range b.Runs {
		for _, count := range counts {
			data := b.newDataDir()
			check(os.CopyFS(data, os.DirFS(crashed[count])))
			began := time.Now()
			t := b.startMud("mud", data)
			t.bots = []*bot{dial(botName+strconv.Itoa(count-1), t.addresses[plainSSH][0], plainSSH, keyOf(count-1))}
			t.bots[0].do(expecting(t.bots[0].name, "Welcome back", stood))
			runs[count] = append(runs[count], micros(time.Since(began))/1000)
			b.progress("restart, run %d, %d runs: %.0f ms", i+1, count, runs[count][i])
			t.close()
		}
	}
	heading("### Restart after `kill -9`", "Runs in progress", "ms until a hero has resumed")
	for _, count := range counts {
		row(strconv.Itoa(count), noDecimals(median(runs[count])))
	}
	report([]goal{atMost("ten times the runs", median(runs[counts[1]]), median(runs[counts[0]]), 12)})
}

// liveRestart measures the pause that "mud admin restart" causes. Half of the players are in runs, and half in one room of a realm.
// The pause is the longest that one of them, who types look again and again, waits for a reply.
func (b *bench) liveRestart() {
	count := b.players(1000)
	b.progress("connecting %d players", count)
	data := b.newDataDir()
	t := b.startMud("mud", data, append(b.halls(2*playersPerRoom), "--rate", "0")...).addBots(count, telnet, plainSSH, screenSSH)
	defer t.close()
	inParallel(count/2, func(n int) { t.bots[count-1-n].do(expecting("play realm", "What next?")) })

	var pauses []float64
	for i := range b.Runs {
		time.Sleep(t.settleTime)
		restarted := make(chan struct{})
		go func() {
			defer close(restarted)
			response := must(control.Call(context.Background(), data, control.Request{Args: []string{"restart"}}))
			if response.Error != "" {
				check(errors.New(response.Error))
			}
		}()
		pause := longestReply(t.bots[0], t.look, restarted)
		pauses = append(pauses, micros(pause)/1000)
		b.progress("live restart, run %d: %.0f ms", i+1, pauses[i])
		// A bot that has been dropped, or has lost its place, fails here.
		inParallel(count/2, func(n int) {
			t.bots[n].do(t.look)
			t.bots[count-1-n].do(expecting("look", "Exits", "What next?"))
		})
	}
	heading("### `mud admin restart`", "Players", "ms of pause")
	row(strconv.Itoa(count), noDecimals(median(pauses)))
	report([]goal{{measure: "the pause", value: median(pauses) / 1000, bound: 1, unit: " s"}})
}

// longestReply repeats a command until done is closed, and once more after that.
func longestReply(b *bot, c command, done <-chan struct{}) (longest time.Duration) {
	for isLast := false; !isLast; {
		select {
		case <-done:
			isLast = true
		case <-time.After(time.Millisecond):
		}
		began := time.Now()
		b.do(c)
		longest = max(longest, time.Since(began))
	}
	return longest
}
