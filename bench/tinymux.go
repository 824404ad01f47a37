//go:build linux

package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const tinyMUXConfig = `input_database data/netmux.db
output_database data/netmux.db.new
crash_database data/netmux.db.CRASH
game_dir_file data/netmux.dir
game_pag_file data/netmux.pag
mail_database data/mail.db
comsys_database data/comsys.db
include alias.conf
include compat.conf
ip_address 127.0.0.1
port %s
hostnames no
pcreate_per_hour 1000000
command_quota_max 1000000
command_quota_increment 1000000
`

// tinyMUXFolder returns the folder of Debian's package that holds a file.
func tinyMUXFolder(file string) string {
	// If the command fails, the listing is empty, and the error below says what to install.
	listing, _ := exec.Command("dpkg", "-L", "tinymux").Output()
	for path := range strings.Lines(string(listing)) {
		path = strings.TrimSpace(path)
		if filepath.Base(path) == file {
			return filepath.Dir(path)
		}
	}
	check(errors.New("TinyMUX is not installed; on Debian: apt-get install tinymux"))
	return ""
}

// startTinyMUX runs a TinyMUX with a new database, and with enough pairs of rooms for the players at capacity to a pair.
func (b *bench) startTinyMUX(players, capacity int) *target {
	dir := b.newDataDir()
	share := tinyMUXFolder("alias.conf")
	address := freeAddress()
	_, port, _ := net.SplitHostPort(address)
	check(errors.Join(
		os.Mkdir(filepath.Join(dir, "data"), 0o700),
		os.Symlink(tinyMUXFolder("netmux"), filepath.Join(dir, "bin")),
		os.WriteFile(filepath.Join(dir, "netmux.conf"), fmt.Appendf(nil, tinyMUXConfig, port), 0o600),
	))
	for _, name := range []string{"alias.conf", "compat.conf", "text"} {
		check(os.Symlink(filepath.Join(share, name), filepath.Join(dir, name)))
	}
	cmd := exec.Command("bin/netmux", "-s", "-c", "netmux.conf", "-p", "netmux.pid", "-e", ".")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "LD_LIBRARY_PATH=bin")
	p := b.launch(cmd)
	p.await("tcp", address)

	digRooms(address, (players+capacity-1)/capacity)

	const replyEnd = "Obvious exits:"
	t := &target{name: "TinyMUX", processes: []*process{p}, addresses: addressesByTransport([]string{address}, nil)}
	t.dialect = dialect{
		replyEnd: replyEnd,
		login:    func(name string) command { return expecting("create "+name+" password", "Limbo") },
		place:    func(b *bot, n int) { b.do(expecting(fmt.Sprintf("@tel #%d", westOf(n/capacity)), westRoom, replyEnd)) },
	}
	return t.prepareCommands()
}

// westOf returns the number of the west room of a pair. A new database numbers its objects from 2, and each pair takes four.
func westOf(pair int) int { return 2 + 4*pair }

// digRooms logs in as the wizard of the new database, and builds pairs of rooms.
func digRooms(address string, pairs int) {
	wizard := dial("wizard", address, telnet, nil)
	wizard.do(expecting("connect wizard potrzebie", "Limbo"))
	for pair := range pairs {
		west := westOf(pair)
		wizard.do(expecting("@dig "+westRoom, fmt.Sprint("room #", west)))
		wizard.do(expecting("@dig "+eastRoom, fmt.Sprint("room #", west+1)))
		for side, exit := range []string{"east", "west"} {
			wizard.do(expecting(fmt.Sprintf("@desc #%d=%s", west+side, description), "Set."))
			wizard.do(expecting(fmt.Sprintf("@set #%d=JUMP_OK", west+side), "Set."))
			wizard.do(expecting(fmt.Sprintf("@tel #%d", west+side), description[:40]))
			wizard.do(expecting(fmt.Sprintf("@open %s=#%d", exit, west+1-side), "Linked."))
		}
	}
	wizard.do(expecting("@tel #0", "Limbo"))
	wizard.closed.Store(true)
	check(wizard.conn.Close())
}
