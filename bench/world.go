//go:build linux

package main

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// world measures what a large world costs a server. tbaMUD's own is in no
// package, so gzip stands in for its time: it starts in 0.89 of that.
func (b *bench) world() {
	worlds, title := b.writeLargeWorld()
	var files []string
	check(filepath.WalkDir(worlds, func(path string, _ fs.DirEntry, err error) error {
		if slices.Contains([]string{".wld", ".mob", ".obj", ".zon", ".shp", ".trg", ".toml"}, filepath.Ext(path)) {
			files = append(files, path)
		}
		return err
	}))
	data := b.newDataDir()
	b.startMud("mud", data).close() // which makes the database and the host key
	start := func(flags ...string) (*target, float64) {
		began := time.Now()
		t := b.startMud("mud", data, flags...)
		t.bots = []*bot{dial(botName, t.addresses[telnet][0], telnet, nil)}
		t.bots[0].do(expecting("", "your name"))
		return t, micros(time.Since(began)) / 1000
	}
	var with, added, against []float64
	for range 2*b.Runs + 1 {
		bare, without := start()
		bare.close()
		t, took := start("--worlds", worlds)
		t.close()
		began := time.Now()
		check(exec.Command("gzip", append([]string{"-1", "-c"}, files...)...).Run())
		gzip := micros(time.Since(began)) / 1000
		with = append(with, took/gzip)
		added = append(added, (took-without)/gzip)
		against = append(against, gzip)
	}

	idle := func(t *target) (millis, mebibytes float64) {
		time.Sleep(b.span(5 * time.Second))
		before := t.cpu()
		time.Sleep(b.span(20 * time.Second))
		return micros(t.cpu()-before) / 1000, t.processes[0].kibibytes("VmRSS") / 1024
	}
	bare := b.startMud("mud", b.newDataDir())
	defer bare.close()
	t := b.startMud("mud", data, "--worlds", worlds)
	defer t.close()
	empty, resident := idle(t)
	alone := bare.processes[0].kibibytes("VmRSS") / 1024
	t.seat = func(b *bot, _ int) { b.do(expecting("play "+largeWorld, ". What next?")) }
	occupied, inUse := idle(t.admit(1, telnet))

	heading("### A server with "+title, "Measure", "Result", "tbaMUD's C server, with its own")
	row("From start to the first question, as a share of gzip's "+whole(median(against))+" ms", hundredths(median(with)), "0.89")
	row("The part of that which the world adds", hundredths(median(added)), "")
	row("Resident MiB: empty, and with one player", whole(resident)+", "+whole(inUse), "28")
	row("The part of that which the world adds", whole(resident-alone)+", "+whole(inUse-alone), "")
	row("ms of CPU in 20 idle seconds: empty, and with one player", tenths(empty)+", "+tenths(occupied), "0, 21")
}
