package cluster

import (
	"encoding/binary"
	"slices"
	"strconv"
	"sync"
	"time"

	"catacomb/internal/wire"
)

// A pipe carries items to one peer, and frames back, each once and in order.
// NATS alone loses messages when it restarts or a reader is slow, so packets are
// numbered, and kept until the peer acknowledges them. A JetStream stream would
// do that too, but makes every reply nearly half as slow again.
//
// What it keeps is bounded for each connection: a hero has one request in
// flight, and a backlog limits their deliveries. A silent peer loses its lease.
type pipe struct {
	from    wire.NodeID
	publish func(packet []byte)
	opened  time.Time
	wake    chan struct{}
	closed  chan struct{}

	mu       sync.Mutex
	waiting  []item
	encoding bool
	unacked  []packet
	sent     uint64 // the last number given to a packet
	received uint64 // the last packet taken in
	owesAck  bool

	partial []byte // of a frame; belongs to the receiving goroutine
}

const (
	maxPacket = 256 << 10 // well within what NATS allows by default
	ackEvery  = 50 * time.Millisecond
	// resendAfter is how many of those may pass with no progress.
	resendAfter = 6
	maxResent   = 256
)

func subjectOf(id wire.NodeID) string { return "catacomb.node." + strconv.FormatInt(int64(id), 10) }

// A packet is a piece of a frame. One numbered 0 only acknowledges.
type packet struct {
	from        wire.NodeID
	number, ack uint64
	last        bool // of its frame
	data        []byte
	charges     []charge // The last packet of a frame has these. They stay with the sender.
}

const headerSize = 3*8 + 1

func (p packet) bytes() []byte {
	b := make([]byte, headerSize, headerSize+len(p.data))
	for i, n := range []uint64{uint64(p.from), p.number, p.ack} {
		binary.BigEndian.PutUint64(b[8*i:], n)
	}
	if p.last {
		b[headerSize-1] = 1
	}
	return append(b, p.data...)
}

func parsePacket(b []byte) (p packet, ok bool) {
	if len(b) < headerSize {
		return p, false
	}
	field := func(i int) uint64 { return binary.BigEndian.Uint64(b[8*i:]) }
	return packet{from: wire.NodeID(field(0)), number: field(1), ack: field(2), last: b[headerSize-1] == 1, data: b[headerSize:]}, true
}

func openPipe(from wire.NodeID, publish func([]byte)) *pipe {
	p := &pipe{from: from, publish: publish, opened: time.Now(), wake: make(chan struct{}, 1), closed: make(chan struct{})}
	go p.run()
	return p
}

func (p *pipe) close() { close(p.closed) }

// idle reports whether the peer has had everything, or never will.
func (p *pipe) idle() bool {
	select {
	case <-p.closed:
		return true
	default:
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.waiting)+len(p.unacked) == 0 && !p.encoding
}

// push never waits, and does nothing on a nil pipe. Items pushed together travel in one frame.
func (p *pipe) push(items ...item) {
	if p == nil {
		return
	}
	p.mu.Lock()
	p.waiting = append(p.waiting, items...)
	p.mu.Unlock()
	nudge(p.wake)
}

func (p *pipe) run() {
	ticker := time.NewTicker(ackEvery)
	defer ticker.Stop()
	var oldest uint64
	stalled := 0
	for {
		select {
		case <-p.wake:
			p.transmit(p.pack())
		case <-ticker.C:
			p.mu.Lock()
			var due []packet
			stalled++
			if len(p.unacked) == 0 {
				stalled = 0
			} else if p.unacked[0].number != oldest {
				stalled = 0
				oldest = p.unacked[0].number
			} else if stalled >= resendAfter {
				stalled = 0
				due = slices.Clone(p.unacked[:min(len(p.unacked), maxResent)])
			}
			if due == nil && p.owesAck {
				due = []packet{{from: p.from}}
			}
			p.mu.Unlock()
			p.transmit(due)
		case <-p.closed:
			return
		}
	}
}

// pack turns all that waits into one frame, and that into numbered packets.
func (p *pipe) pack() (packets []packet) {
	p.mu.Lock()
	items := p.waiting
	p.waiting = nil
	p.encoding = len(items) > 0
	p.mu.Unlock()
	if len(items) == 0 {
		return nil
	}
	data := encodeFrame(items)
	var charges []charge
	for _, it := range items {
		if it.charge.backlog != nil {
			charges = append(charges, it.charge)
		}
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	for piece := range slices.Chunk(data, maxPacket) {
		p.sent++
		packets = append(packets, packet{from: p.from, number: p.sent, data: piece})
	}
	packets[len(packets)-1].last = true
	packets[len(packets)-1].charges = charges
	p.unacked = append(p.unacked, packets...)
	p.encoding = false
	return packets
}

func (p *pipe) transmit(packets []packet) {
	if len(packets) == 0 {
		return
	}
	p.mu.Lock()
	ack := p.received
	p.owesAck = false
	p.mu.Unlock()
	for _, packet := range packets {
		packet.ack = ack
		p.publish(packet.bytes())
	}
}

// take accepts only the packet that is due. Any after a gap will come again.
// A frame is acknowledged only once it has been dealt with.
func (p *pipe) take(in packet, deliver func(*frame)) (err error) {
	p.mu.Lock()
	for len(p.unacked) > 0 && p.unacked[0].number <= in.ack {
		for _, c := range p.unacked[0].charges {
			c.release()
		}
		p.unacked[0], p.unacked = packet{}, p.unacked[1:]
	}
	due := in.number == p.received+1
	p.owesAck = p.owesAck || in.number != 0
	p.mu.Unlock()
	if !due {
		return nil
	}
	data := in.data
	if p.partial != nil || !in.last {
		p.partial = append(p.partial, in.data...)
		data = p.partial
	}
	if in.last {
		p.partial = nil
		var f *frame
		f, err = decodeFrame(data)
		if err == nil {
			deliver(f)
		}
	}
	p.mu.Lock()
	p.received = in.number
	p.owesAck = true
	p.mu.Unlock()
	return err
}
