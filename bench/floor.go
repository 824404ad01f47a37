//go:build linux

package main

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"
)

// startFloor runs the floor, which does the least that a server of mud's design could do. It has a reader and a writer
// for each connection, and one actor with no game. Its replies are fixed, and about the size of mud's. It tells a room
// about moves and speech, as any MUD must.
func (b *bench) startFloor(name string, capacity int) *target {
	tcp := freeAddress()
	ssh := freeAddress()
	arguments := []string{"floor", tcp, ssh, filepath.Join(b.newDataDir(), "key")}
	p := b.launch(exec.Command(must(os.Executable()), "--serve", strings.Join(arguments, ",")))
	p.await("tcp", tcp)
	t := &target{name: name, processes: []*process{p}, addresses: addressesByTransport([]string{tcp}, []string{ssh})}
	t.dialect = dialect{
		replyEnd: mudQuestion,
		login:    func(name string) command { return expecting("name "+name, mudQuestion) },
		place:    func(b *bot, n int) { b.do(expecting("room "+strconv.Itoa(n/capacity*2), westRoom, mudQuestion)) },
	}
	return t.prepareCommands()
}

type floorPlayer struct {
	name string
	room int
	out  chan []byte
}

type floorRequest struct {
	player *floorPlayer
	line   string
}

func serveFloor(tcpAddress, sshAddress, keyPath string) {
	inbox := make(chan floorRequest, 1024)
	go floorActor(inbox)
	server := must(wish.NewServer(wish.WithHostKeyPath(keyPath),
		wish.WithKeyboardInteractiveAuth(func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true })))
	server.Handler = func(s ssh.Session) { floorConnection(s, inbox) }
	secure := must(net.Listen("tcp", sshAddress))
	go func() { check(server.Serve(secure)) }()
	listener := must(net.Listen("tcp", tcpAddress))
	for {
		go floorConnection(must(listener.Accept()), inbox)
	}
}

// floorConnection serves one player. It never cleans up, because the floor is killed along with its players.
func floorConnection(stream io.ReadWriter, inbox chan<- floorRequest) {
	p := &floorPlayer{room: -1, out: make(chan []byte, 128)}
	go func() {
		var batch []byte
		for text := range p.out {
			batch = append(batch[:0], text...)
			for len(p.out) > 0 {
				batch = append(batch, <-p.out...)
			}
			_, _ = stream.Write(batch)
		}
	}()
	lines := bufio.NewScanner(stream)
	lines.Buffer(make([]byte, 256), 4096)
	lines.Split(func(data []byte, _ bool) (int, []byte, error) {
		if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
			return end + 1, data[:end], nil
		}
		return 0, nil, nil
	})
	for lines.Scan() {
		if len(lines.Bytes()) > 0 {
			inbox <- floorRequest{p, lines.Text()}
		}
	}
}

// floorActor answers every player's commands. Rooms come in pairs: an even number is a west room, and the next is its
// east room.
func floorActor(inbox <-chan floorRequest) {
	var looks, briefLooks [2][]byte
	footer := "Also here: " + strings.Repeat("Bot100, ", playersPerRoom-1) +
		"\nExits: east\nWhich direction do you want to go? " + mudQuestion + "\n"
	for side, name := range []string{westRoom, eastRoom} {
		looks[side] = []byte("You are at Room 1: " + name + "\n" + description + "\n" + footer)
		briefLooks[side] = []byte("This looks familiar.\nYou are at Room 1: " + name + "\n" + footer)
	}
	rooms := make(map[int][]*floorPlayer)
	tellOthers := func(p *floorPlayer, text []byte) {
		for _, other := range rooms[p.room] {
			if other != p {
				other.out <- text
			}
		}
	}
	moveTo := func(p *floorPlayer, room int) {
		tellOthers(p, []byte(p.name+" goes east.\n"))
		rooms[p.room] = slices.DeleteFunc(rooms[p.room], func(other *floorPlayer) bool { return other == p })
		p.room = room
		rooms[room] = append(rooms[room], p)
		tellOthers(p, []byte(p.name+" arrives from the west.\n"))
		p.out <- briefLooks[room%2]
	}
	for request := range inbox {
		p := request.player
		verb, words, _ := strings.Cut(request.line, " ")
		switch verb {
		case "name":
			p.name = words
			p.out <- looks[0]
		case "look":
			p.out <- looks[max(0, p.room)%2]
		case "east", "west":
			moveTo(p, p.room^1)
		case "room":
			moveTo(p, must(strconv.Atoi(words)))
		case "say":
			p.out <- []byte("You say: " + words + "\n")
			tellOthers(p, []byte(p.name+" says: "+words+"\n"))
		}
	}
}
