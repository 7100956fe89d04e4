// Command registry serves an empty registry on loopback, prints its address, and ends when its input does.
package main

import (
	"fmt"
	"io"
	"net/http/httptest"
	"os"

	"github.com/google/go-containerregistry/pkg/registry"
)

func main() {
	server := httptest.NewServer(registry.New())
	defer server.Close()
	fmt.Println(server.Listener.Addr())
	_, _ = io.Copy(io.Discard, os.Stdin)
}
