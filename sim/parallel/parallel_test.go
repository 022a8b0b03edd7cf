package parallel

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
)

func TestAPanicReachesTheGoroutineThatWaits(t *testing.T) {
	var finished atomic.Int32
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "the third fails") || finished.Load() != 4 {
			t.Errorf("recovered %q after %d of the 4 others finished", cause, finished.Load())
		}
	}()
	Each(5, 2, func(i int) {
		if i == 2 {
			panic("the third fails")
		}
		finished.Add(1)
	})
}
