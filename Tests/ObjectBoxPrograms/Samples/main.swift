// Shop, Campus, Kinds and Values share this one module.
extension ShopStore.Error.Code: ErrorCode {}
extension CampusStore.Error.Code: ErrorCode {}
extension KindsStore.Error.Code: ErrorCode {}
extension ValuesStore.Error.Code: ErrorCode {}

toOneStories()
toManyStories()
graphStories()
campusStories()
transactionStories()
rollbackStories()
ownCallStories()
kindStories()
valueStories()
randomStories()
bulkStories()
largeGraphStories()
story("the shared scenarios") { try runScenarios() }
finish()
