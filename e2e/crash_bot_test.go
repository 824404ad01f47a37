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
)

// veteranGames lists the games of each bot that keeps one hero. Each game with runs has its own bot, so every kill
// interrupts them all, and one bot visits the worlds in folders. The last bot plays every game, so it meets the others, and its
// runs are held while it visits the realm.
var veteranGames = [...][]gamePlan{
	gamePlans[0:1], gamePlans[1:2], gamePlans[2:3], gamePlans[3:4], gamePlans[builtInPlans:], gamePlans[:],
}

// A bot plays until its connection fails, which is how it learns of a kill.
type bot struct {
	ledger *ledger
	dice   *rand.Rand
	name   string
	games  []gamePlan
	// playing is an index into games. After a kill it may be wrong, which is harmless because the server refuses the
	// moves.
	playing int
	out     io.Writer
	in      *bufio.Reader
}

// runCommands sends lines, and reads until they have all run. It returns false if the connection fails.
func (b *bot) runCommands(lines ...string) bool {
	if _, err := io.WriteString(b.out, strings.Join(lines, "\n")+"\nsay done\n"); err != nil {
		return false
	}
	for heading := ""; ; {
		line, err := b.in.ReadString('\n')
		if err != nil {
			return false
		}
		line = strings.TrimSpace(line)
		b.ledger.note(b.name, heading, line)
		if isOwnSpeech(line, "done") {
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
func (b *bot) playNextRun() bool {
	commands := b.games[b.playing].commands(b.dice)
	if b.games[b.playing].starts[0] == "realm" {
		commands = realmWalk
	}
	b.playing = b.dice.IntN(len(b.games))
	starts := b.games[b.playing].starts
	return b.runCommands(commands...) &&
		// The "yes" agrees to leave gold behind, if the server asks.
		b.runCommands("play "+starts[b.dice.IntN(len(starts))], "yes") &&
		b.runCommands("east", "west")
}

// realmWalk does not kill the gull, because the quest bots need it and their coins are audited.
var realmWalk = []string{"recall", "talk tib", "east", "kill man", "west", "north", "west", "buy pie", "eat pie"}

// playAsVeteran plays one hero who logs in by key, and who sometimes hangs up in the middle of a run.
func (b *bot) playAsVeteran(address string, signer ssh.Signer) {
	play := func() bool {
		alive := true
		for alive && b.dice.IntN(5) > 0 {
			alive = b.playNextRun()
			if alive && b.dice.IntN(30) == 0 {
				alive = b.runCommands("reseed")
			}
		}
		return alive
	}
	for b.playOverSSH(address, signer, play) {
		continue
	}
}

// playOverSSH logs in by key, calls play, and hangs up. It returns false if the connection fails.
func (b *bot) playOverSSH(address string, signer ssh.Signer, play func() bool) bool {
	config := &ssh.ClientConfig{Auth: []ssh.AuthMethod{ssh.PublicKeys(signer)}, HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	conn, err := ssh.Dial("tcp", address, config)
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
	return err == nil && b.runCommands(b.name) && play()
}

// playAsGuests plays one run with each of a series of guests, and registers each guest with a password.
func (b *bot) playAsGuests(address string, round int) {
	for n, alive := 0, true; alive; n++ {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return
		}
		b.name, b.out, b.in = fmt.Sprintf("Guest%d-%d", round, n), conn, bufio.NewReader(conn)
		alive = b.runCommands(b.name) && b.runCommands(southEast(b.dice, 6)...) && b.runCommands("password", botPassword, botPassword)
		_ = conn.Close()
	}
}
