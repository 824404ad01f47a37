//go:build linux

package main

import (
	"crypto/ed25519"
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
