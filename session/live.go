package session

import (
	"sync"
	"time"

	"catacomb/session/internal/conversation"
)

// liveConversations has the conversation of each connection that a Host is serving.
type liveConversations struct {
	mu sync.Mutex
	// running has the conversations that have neither ended nor parked.
	running map[*conversation.Conversation]struct{}
	parked  int

	// worldStopped is nil until the sessions have been asked to suspend.
	worldStopped <-chan struct{}
	// noneRunning is closed, and then set to nil, when the last running conversation ends or parks.
	noneRunning chan struct{}
	isForced    bool
}

func (l *liveConversations) add(conv *conversation.Conversation) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.running == nil {
		l.running = make(map[*conversation.Conversation]struct{})
	}
	l.running[conv] = struct{}{}
	if l.worldStopped != nil {
		conv.AskToSuspend()
	}
	if l.isForced {
		conv.ForceToSuspend()
	}
}

func (l *liveConversations) remove(conv *conversation.Conversation) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.running, conv)
	l.signalIfNoneRunning()
}

// park notes that a session has stopped. The channel is closed once the world can send it nothing more.
func (l *liveConversations) park(conv *conversation.Conversation) (worldStopped <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.running, conv)
	l.parked++
	l.signalIfNoneRunning()
	return l.worldStopped
}

func (l *liveConversations) signalIfNoneRunning() {
	if len(l.running) == 0 && l.noneRunning != nil {
		close(l.noneRunning)
		l.noneRunning = nil
	}
}

func (l *liveConversations) askToSuspend(worldStopped <-chan struct{}) <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	noneRunning := make(chan struct{})
	l.worldStopped = worldStopped
	l.noneRunning = noneRunning
	for conv := range l.running {
		conv.AskToSuspend()
	}
	l.signalIfNoneRunning()
	return noneRunning
}

// awaitParked waits until no session is running, or only those whose clients have stopped reading, or the grace is over.
func (l *liveConversations) awaitParked(noneRunning <-chan struct{}) {
	for deadline := time.Now().Add(suspendGrace); time.Now().Before(deadline) && !l.areAllStalled(); {
		select {
		case <-noneRunning:
			return
		case <-time.After(stallGrace):
		}
	}
}

func (l *liveConversations) areAllStalled() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for conv := range l.running {
		if !conv.IsStalled(stallGrace) {
			return false
		}
	}
	return true
}

// forceToSuspend returns the number of sessions that have parked. The others may be stuck, so nobody should wait for them.
func (l *liveConversations) forceToSuspend() (parked int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.isForced = true
	for conv := range l.running {
		conv.ForceToSuspend()
	}
	return l.parked
}
