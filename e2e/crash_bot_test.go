//go:build unix

package e2e

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"

	"catacomb/internal/games/realm"
)

// veteranGames lists the games of each bot that keeps one hero. Each game with runs has its own bot, so every kill
// interrupts them all. The last bot plays every game, so it meets the others, and its runs are held while it visits the
// realm.
var habits = [...][]pastime{mix[0:1], mix[1:2], mix[2:3], mix[3:4], mix[:]}

// A bot plays until its connection fails, which is how it learns of a kill.
type bot struct {
	book  *ledger
	dice  *rand.Rand
	name  string
	habit []pastime
	// playing is an index into games. After a kill it may be wrong, which is harmless because the server refuses the
	// moves.
	playing int
	out     io.Writer
	in      *bufio.Reader
}

// runCommands sends lines, and reads until they have all run. It returns false if the connection fails.
func (b *bot) does(lines ...string) bool {
	if _, err := io.WriteString(b.out, strings.Join(lines, "\n")+"\nsay done\n"); err != nil {
		return false
	}
	for heading := ""; ; {
		line, err := b.in.ReadString('\n')
		if err != nil {
			return false
		}
		line = strings.TrimSpace(line)
		b.book.note(b.name, heading, line)
		if strings.HasSuffix(line, "You say: done") {
			return true
		}
		if strings.HasPrefix(line, "Run over") {
			heading = line
		} else if strings.HasPrefix(line, "Type replay") {
			heading = ""
		}
	}
}

// playNextRun finishes the run that the hero is in, and takes the first steps of another.
func (b *bot) playsOn() bool {
	outing := b.habit[b.playing].outing(b.dice)
	if b.habit[b.playing].game == realm.Game {
		outing = stroll
	}
	b.playing = b.dice.IntN(len(b.habit))
	starts := b.habit[b.playing].starts
	return b.does(outing...) &&
		// The "yes" agrees to leave gold behind, if the server asks.
		b.does("play "+starts[b.dice.IntN(len(starts))], "yes") &&
		b.does("east", "west")
}

// realmWalk does not kill the gull, because the quest bots need it and their coins are audited.
var stroll = []string{"recall", "talk tib", "east", "kill man", "west", "north", "west", "buy pie", "eat pie"}

// playAsVeteran plays one hero who logs in by key, and who sometimes hangs up in the middle of a run.
func (b *bot) keepReturning(address string, signer ssh.Signer) {
	stay := func() bool {
		alive := true
		for alive && b.dice.IntN(5) > 0 {
			alive = b.playsOn()
			if alive && b.dice.IntN(30) == 0 {
				alive = b.does("reseed")
			}
		}
		return alive
	}
	for b.visits(address, signer, stay) {
		continue
	}
}

// playOverSSH logs in by key, calls play, and hangs up. It returns false if the connection fails.
func (b *bot) visits(address string, signer ssh.Signer, stay func() bool) bool {
	conn, err := ssh.Dial("tcp", address, &ssh.ClientConfig{Auth: []ssh.AuthMethod{ssh.PublicKeys(signer)}, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	if err != nil {
		return false
	}
	defer conn.Close()
	defer time.AfterFunc(2*patience, func() { _ = conn.Close() }).Stop()
	channel, requests, err := conn.OpenChannel("session", nil)
	if err != nil {
		return false
	}
	go ssh.DiscardRequests(requests)
	b.out, b.in = channel, bufio.NewReader(channel)
	_, err = channel.SendRequest("shell", true, nil)
	return err == nil && b.does(b.name) && stay()
}

// playAsGuests plays one run with each of a series of guests, and registers each guest with a password.
func (b *bot) keepJoining(address string, round int) {
	for n, alive := 0, true; alive; n++ {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return
		}
		b.name, b.out, b.in = fmt.Sprintf("Guest%d-%d", round, n), conn, bufio.NewReader(conn)
		alive = b.does(b.name) && b.does(southEast(b.dice, 6)...) && b.does("password", botPassword, botPassword)
		_ = conn.Close()
	}
}
