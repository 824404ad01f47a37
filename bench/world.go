//go:build linux

package main

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// world measures what a large world costs a server. No package provides tbaMUD's server, so the time that gzip takes
// over the same files is the yardstick. tbaMUD starts in 0.89 of that time.
func (b *bench) world() {
	worlds, title := b.writeLargeWorld()
	files := worldFiles(worlds)
	data := b.newDataDir()
	// The first start makes the database and the host key, and is not timed.
	b.startMud("mud", data).close()
	start := func(flags ...string) (*target, float64) {
		began := time.Now()
		t := b.startMud("mud", data, flags...)
		t.bots = []*bot{dial(botName, t.addresses[telnet][0], telnet, nil)}
		t.bots[0].do(expecting("", "your name"))
		return t, micros(time.Since(began)) / 1000
	}
	var startShares, worldShares, gzipTimes []float64
	for range 2*b.Runs + 1 {
		bare, without := start()
		bare.close()
		t, took := start("--worlds", worlds)
		t.close()
		began := time.Now()
		check(exec.Command("gzip", append([]string{"-1", "-c"}, files...)...).Run())
		gzip := micros(time.Since(began)) / 1000
		startShares = append(startShares, took/gzip)
		worldShares = append(worldShares, (took-without)/gzip)
		gzipTimes = append(gzipTimes, gzip)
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
	t.place = func(b *bot, _ int) { b.do(expecting("play "+largeWorld, ". What next?")) }
	occupied, inUse := idle(t.addBots(1, telnet))

	heading("### A server with "+title, "Measure", "Result", "tbaMUD's C server, with its own")
	gzipTime := noDecimals(median(gzipTimes))
	row("From start to the first question, as a share of gzip's "+gzipTime+" ms", twoDecimals(median(startShares)), "0.89")
	row("The part of that which the world adds", twoDecimals(median(worldShares)), "")
	row("Resident MiB: empty, and with one player", noDecimals(resident)+", "+noDecimals(inUse), "28")
	row("The part of that which the world adds", noDecimals(resident-alone)+", "+noDecimals(inUse-alone), "")
	row("ms of CPU in 20 idle seconds: empty, and with one player", oneDecimal(empty)+", "+oneDecimal(occupied), "0, 21")
}

// worldFiles lists the files under a folder that a server reads to load a world.
func worldFiles(worlds string) (files []string) {
	check(filepath.WalkDir(worlds, func(path string, _ fs.DirEntry, err error) error {
		if slices.Contains([]string{".wld", ".mob", ".obj", ".zon", ".shp", ".trg", ".toml"}, filepath.Ext(path)) {
			files = append(files, path)
		}
		return err
	}))
	return files
}
