package cluster

import (
	"encoding/binary"
	"slices"
	"strconv"
	"sync"
	"time"

	"catacomb/internal/wire"
)

// A pipe sends items to one peer and receives frames from it, each once and in order.
// NATS alone loses messages when it restarts or a reader is slow, so packets are
// numbered, and kept until the peer acknowledges them. A JetStream stream would
// do that too, but it makes every reply nearly 50% slower.
//
// A pipe's memory is bounded for each connection: a hero has only one request in flight, and a backlog limits the
// deliveries to them. A peer that stops answering loses its lease, and then its pipe is closed.
type pipe struct {
	from    wire.NodeID
	publish func(packet []byte)
	opened  time.Time
	wake    chan struct{}
	closed  chan struct{}

	mu      sync.Mutex
	waiting []item
	// encoding is true while items have left waiting and are not yet in unacked.
	encoding bool
	unacked  []packet
	// sent is the number of the last packet that was made.
	sent uint64
	// received is the number of the last packet that was accepted.
	received uint64
	owesAck  bool

	// partial is the start of a frame whose last packet has not arrived. Only the receiving goroutine uses it.
	partial []byte
}

const (
	// maxPacket is well below the default payload limit of NATS.
	maxPacket = 256 << 10
	ackEvery  = 50 * time.Millisecond
	// resendAfterTicks is how many periods of ackEvery may pass with no acknowledgement before packets are sent again.
	resendAfterTicks = 6
	maxResent        = 256
)

func subjectOf(id wire.NodeID) string { return "catacomb.node." + strconv.FormatInt(int64(id), 10) }

// A packet is a piece of a frame. A packet whose number is 0 carries only an acknowledgement.
type packet struct {
	from        wire.NodeID
	number, ack uint64
	// last is true for the final packet of a frame.
	last bool
	data []byte
	// charges is set only on the last packet of a frame, and is not sent.
	charges []charge
}

// headerSize covers from, number and ack, which take eight bytes each, and one byte for last.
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

// idle reports whether the peer has acknowledged everything, or the pipe is closed.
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

// push queues items without blocking, and does nothing on a nil pipe. Items that are pushed together travel in one
// frame.
func (p *pipe) push(items ...item) {
	if p == nil {
		return
	}
	p.mu.Lock()
	p.waiting = append(p.waiting, items...)
	p.mu.Unlock()
	signal(p.wake)
}

// run sends items as soon as they are pushed. On each tick it sends overdue packets again, or else any acknowledgement
// that is owed.
func (p *pipe) run() {
	ticker := time.NewTicker(ackEvery)
	defer ticker.Stop()
	var oldestUnacked uint64
	stalledTicks := 0
	for {
		select {
		case <-p.wake:
			p.transmit(p.pack())
		case <-ticker.C:
			p.mu.Lock()
			var due []packet
			stalledTicks++
			switch {
			case len(p.unacked) == 0:
				stalledTicks = 0
			case p.unacked[0].number != oldestUnacked:
				stalledTicks = 0
				oldestUnacked = p.unacked[0].number
			case stalledTicks >= resendAfterTicks:
				stalledTicks = 0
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

// pack encodes the waiting items as one frame, and splits the frame into numbered packets.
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

// receive handles a packet from the peer. It accepts only the next packet in order, because the peer will send the
// others again. A frame is acknowledged only after deliver has returned.
func (p *pipe) receive(in packet, deliver func(*frame)) (err error) {
	p.mu.Lock()
	for len(p.unacked) > 0 && p.unacked[0].number <= in.ack {
		for _, c := range p.unacked[0].charges {
			c.release()
		}
		p.unacked[0] = packet{} // Clearing the element lets its data be collected.
		p.unacked = p.unacked[1:]
	}
	isNext := in.number == p.received+1
	p.owesAck = p.owesAck || in.number != 0
	p.mu.Unlock()
	if !isNext {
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
