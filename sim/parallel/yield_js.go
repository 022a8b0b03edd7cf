package parallel

import (
	"sync"
	"syscall/js"
	"time"
)

// slice is how long work runs between two turns of the browser's event loop.
const slice = 8 * time.Millisecond

var (
	resumed time.Time
	gate    chan struct{} // nil unless work is waiting for that turn
)

// turn returns a port whose messages open the gate. Unlike a timer, a message is not held back 4 ms.
var turn = sync.OnceValue(func() js.Value {
	channel := js.Global().Get("MessageChannel").New()
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(gate)
		gate, resumed = nil, time.Now()
		return nil
	}))
	return channel.Get("port2")
})

// Yield lets events in. Go returns to the browser only when every goroutine waits, so all wait at one gate.
func Yield() {
	if gate == nil && time.Since(resumed) < slice {
		return
	}
	if gate == nil {
		gate = make(chan struct{})
		turn().Call("postMessage", nil)
	}
	<-gate
}
