# The games and their publishers are invented, except for the last.
TI: {title: Thin Ice, publisher: Belt}
WG: {title: Weather Gauge, publisher: Leeward}
SAP: {title: Sap and Parallel, publisher: Belt}
FB: {title: Forty Below, publisher: Taiga}
SALT: {title: The Salt Road, publisher: Caravan}
PL: {title: Picket Line, publisher: Belt}
FH: {title: Forlorn Hope, publisher: Caravan}
7B: {title: Seven Bridges, publisher: Leeward}
WQ: {title: Winter Quarters, publisher: Taiga}
LP: {title: The Last Packet, publisher: Leeward}
BT: {title: Baggage Train, publisher: Caravan}
MM: {title: Mud and Marshals, publisher: Taiga}
ASL: Advanced Squad Leader
