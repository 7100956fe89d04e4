// Fakeaws serves a simulated AWS account with one cluster, for the demo and the end-to-end tests. It prints the
// environment that points an SDK at it, and then "ready".
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
)

var (
	listen     = pflag.String("listen", "127.0.0.1:0", "The address to serve on.")
	kubeconfig = pflag.String("kubeconfig", "", "The cluster in which instances register as Nodes. Without it none do.")
	mode       = pflag.String("authentication-mode", "API_AND_CONFIG_MAP", "How the cluster demo admits nodes.")
	delay      = pflag.Duration("delay", 500*time.Millisecond, "How long each launch, termination or other change takes.")
	files      = pflag.StringArray("load", nil, "A JSON file of AWS's answers to add to the account. May be repeated.")
	instances  = pflag.Int64("instances", 0, "The least desired capacity of each loaded group, up to its maximum.")
	callLog    = pflag.String("call-log", "", "A file to which each call is appended, as a line that starts with read or write.")
)

func main() {
	pflag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	options := fakeaws.Options{Address: *listen, Delays: fakeaws.Every(*delay)}
	if *kubeconfig != "" {
		if options.Kube, err = clientcmd.BuildConfigFromFlags("", *kubeconfig); err != nil {
			return fmt.Errorf("read --kubeconfig: %w", err)
		}
	}
	account, err := fakeaws.Start(ctx, options)
	if err != nil {
		return err
	}
	defer account.Close()
	seed(account)
	for _, file := range *files {
		if err := account.Load(file, *instances); err != nil {
			return err
		}
	}
	if *callLog != "" {
		file, err := os.OpenFile(*callLog, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
		if err != nil {
			return err
		}
		defer file.Close()
		account.AfterCall(func(call fakeaws.Call) (drop bool) {
			fmt.Fprintln(file, map[bool]string{false: "read", true: "write"}[call.Write], call)
			return false
		})
	}
	fmt.Println(strings.Join(append(account.Env(), "ready"), "\n"))
	<-ctx.Done()
	return nil
}

// seed adds what the examples name.
func seed(account *fakeaws.AWS) {
	cluster := account.AddCluster(fakeaws.Cluster{Name: "demo", Version: "1.34", AuthenticationMode: *mode})
	account.AddSubnet(fakeaws.Subnet{ID: "subnet-0aaaaaaaaaaaaaaaa", Name: "private-a"})
	account.AddSubnet(fakeaws.Subnet{ID: "subnet-0bbbbbbbbbbbbbbbb", Name: "private-b"})
	account.AddSecurityGroup(fakeaws.SecurityGroup{ID: "sg-0123456789abcdef0", Name: "nodes"})
	account.PublishImage(cluster.Version, fakeaws.Image{ID: "ami-0123456789abcdef0"})
	account.AddImage(fakeaws.Image{ID: "ami-0fedcba9876543210"})
	account.AddImage(fakeaws.Image{ID: "ami-0bad0bad0bad0bad0", NeverJoins: true})
	account.AddRole(fakeaws.Role{Name: "demo-nodes"})
	account.AddProfile(fakeaws.Profile{Name: "demo-nodes", Role: "demo-nodes"})
}
