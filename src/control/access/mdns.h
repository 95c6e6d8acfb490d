// Offers _oscjson._tcp and _osc._udp through the system's mDNS daemon, whenever there is one.
#pragma once

typedef struct Mdns Mdns;

// Never waits for the daemon. NULL in a build without discovery.
Mdns *mdns_start(int port);
void mdns_stop(Mdns *mdns);
