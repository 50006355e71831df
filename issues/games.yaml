# All three are invented.
TI: Thin Ice
WG: Weather Gauge
SAP: Sap and Parallel
